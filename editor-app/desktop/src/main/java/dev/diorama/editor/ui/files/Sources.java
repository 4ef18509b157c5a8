package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Relink;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.source.Relinking;
import dev.diorama.editor.source.Reload;
import dev.diorama.editor.source.SourceReport;
import dev.diorama.editor.source.SourceWatcher;
import dev.diorama.editor.source.Trust;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Keeps the library in step with the files that it came from. */
final class Sources implements AutoCloseable {
  private static final String MISSING =
      "The project has its own copies of these sources, which are gone or lie outside its folder";

  private final WindowContext desk;
  private final Project project;
  private final Choosers choosers;
  private Trust trust;
  private @Nullable SourceWatcher watcher;

  Sources(WindowContext desk, Project project, Choosers choosers) {
    this.desk = desk;
    this.project = project;
    this.choosers = choosers;
    trust = Trust.of(project.origin(), library(), project.user());
    desk.editor().committedProperty().subscribe(this::follow);
  }

  Trust trust() {
    return trust;
  }

  /** Starts on the document that has just been opened. */
  void begin(ProjectLocation from) {
    close();
    Trust own = Trust.of(from, library(), project.user());
    trust = own;
    try {
      watcher =
          new SourceWatcher(
              own,
              edit ->
                  Platform.runLater(() -> {
                    if (own.equals(trust)) {
                      reload(edit);
                    }
                  }),
              desk.notices()::warnLater);
    } catch (Refusal e) {
      desk.notices().warn(List.of(e.getMessage()));
    }
    follow();
    project.origin().project().ifPresent(this::check);
  }

  /** Call it after the trust has grown. */
  void follow() {
    if (watcher != null) {
      watcher.follow(library());
    }
  }

  private Library library() {
    return project.document().library();
  }

  private void reload(Import edit) {
    desk.editor().apply(edit);
    desk.notices().tell("Reloaded %s.".formatted(Importing.contents(edit)));
  }

  /** A report is a notice, not a question: Enter must stay free for the offer of lost work. */
  private void check(Path file) {
    Library library = library();
    Trust own = trust;
    if (!library.sources().isEmpty()) {
      desk.jobs()
          .read(
              "Checking sources",
              _ -> SourceReport.of(library, file, own),
              report -> {
                if (!report.missing().isEmpty()) {
                  desk.notices()
                      .offer(listed(MISSING, report.missing()), Action.of("Relink…", this::relink));
                }
                if (!report.changed().isEmpty()) {
                  desk.notices()
                      .offer(
                          listed("Sources changed since the last save", report.changed()),
                          Action.of("Take them in", () -> takeIn(report.changed())));
                }
              });
    }
  }

  private static String listed(String heading, Set<Path> files) {
    String names = files.stream().map(FileNames::name).collect(Collectors.joining(", "));
    return files.stream()
        .map(Path::toString)
        .collect(Collectors.joining("\n", "%s: %s\n".formatted(heading, names), ""));
  }

  private void takeIn(Set<Path> files) {
    Library library = library();
    ReadAccess access = ReadPermissions.asking(desk.sheets(), trust.access().folders());
    desk.jobs()
        .read(
            "Reloading",
            _ -> Reload.of(library, files, access),
            read -> {
              desk.notices().warn(read.warnings());
              trust.add(read.value());
              reload(read.value());
            });
  }

  void relink() {
    choosers.folder("Find moved sources in").ifPresent(this::relink);
  }

  private void relink(Path folder) {
    Document document = project.document();
    Trust own = trust;
    desk.jobs()
        .read(
            "Searching " + FileNames.name(folder),
            _ -> Relinking.under(folder, document, own),
            found -> {
              Relink edit = found.value();
              desk.notices().retract(MISSING);
              desk.notices().warn(found.warnings());
              own.add(edit);
              desk.editor().apply(edit);
              follow();
              desk.notices()
                  .tell(
                      "Relinked %s."
                          .formatted(
                              Formatting.count(
                                  (long) edit.moves().size() + edit.found().size(), "file")));
              project.origin().project().ifPresent(this::check);
            });
  }

  @Override
  public void close() {
    if (watcher != null) {
      watcher.close();
      watcher = null;
    }
  }
}
