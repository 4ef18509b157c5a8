package dev.diorama.editor.workspace;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.Relink;
import dev.diorama.editor.feature.library.Reload;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.SourceReport;
import dev.diorama.editor.project.SourceWatcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the library in step with the files that it came from. */
public final class Sources implements AutoCloseable {
  private static final String MISSING =
      "The project has its own copies of these sources, which are gone or lie outside its folder";

  private static final String CHANGED = "Sources changed since the last save";

  private final Workspace workspace;
  private final Frontend frontend;
  private Trust trust;
  private @Nullable SourceWatcher watcher;
  private @Nullable Library watched;

  /** Whether the last check found sources that had changed. */
  private boolean wereStale;

  /** For the watcher's thread. */
  private volatile Document latest = Document.blank();

  Sources(Workspace workspace, Frontend frontend) {
    this.workspace = workspace;
    this.frontend = frontend;
    trust = trustFor(workspace.project().location());
  }

  public Trust trust() {
    return trust;
  }

  private Trust trustFor(ProjectLocation location) {
    return Trust.of(
        location,
        workspace.project().document().library(),
        frontend.questions().readAccess().folders(),
        workspace.project().user());
  }

  /** Starts on the document that has just been opened. */
  void begin(ProjectLocation from) {
    close();
    Trust own = trustFor(from);
    trust = own;
    wereStale = false;
    try {
      watcher =
          frontend.isInteractive()
              ? new SourceWatcher(files -> reloadChanged(files, own), frontend::warnLater)
              : null;
    } catch (Refusal e) {
      frontend.messages().warn(e.getMessage());
    }
    follow();
    if (frontend.isInteractive() && from.project().isPresent()) {
      check();
    }
  }

  /** Call it after every change. */
  void follow() {
    latest = workspace.project().document();
    if (watcher != null && !latest.library().equals(watched)) {
      watched = latest.library();
      watcher.watch(
          watched.sources().stream()
              .map(Source::file)
              .filter(trust::has)
              .map(Volumes::onDisk)
              .collect(Collectors.toSet()));
    }
  }

  /** Trusts what a change has read. */
  void note(Change change) {
    if (trust.add(change.filesRead())) {
      watched = null;
      follow();
    }
  }

  /** On the watcher's thread. It asks nothing, and returns what was wrong with the files. */
  private List<String> reloadChanged(Set<Path> files, Trust own) {
    List<String> warnings = new ArrayList<>();
    Reload reload = new Reload(List.copyOf(files));
    LibraryUpdate update =
        reload.prepare(
            new Task.Context(
                latest,
                own.widen(ReadAccess.STRICT),
                own::has,
                Progress.NONE,
                warnings::add,
                _ -> {}));
    frontend
        .owner()
        .execute(() -> {
          if (own.equals(trust) && !update.isEmpty()) {
            workspace.project().refresh(new Task.Done(reload, update));
            tellOf(update);
          }
        });
    return warnings;
  }

  private void tellOf(Change reloaded) {
    String sentence =
        reloaded instanceof LibraryUpdate update && !update.isEmpty()
            ? "Reloaded %s.".formatted(update.contents())
            : "No source has changed.";
    frontend.messages().tell(sentence);
  }

  /** Reloads every source that has changed. */
  public void reload() {
    workspace.start(
        new Reload(List.of()),
        change -> {
          frontend.messages().retract(CHANGED);
          tellOf(change);
        });
  }

  /** Call it after an export, which lacks any changed sources that the user has not reloaded. */
  void remindOfChanges() {
    if (wereStale) {
      report(this::offerChanged);
    }
  }

  /**
   * Reports missing and changed sources. It shows notices and no dialog, since the offer to recover
   * lost work may be open at the same time.
   */
  private void check() {
    report(report -> {
      if (!report.missing().isEmpty()) {
        frontend
            .messages()
            .offer(listed(MISSING, report.missing()), new Messages.Remedy("Relink…", this::relink));
      }
      offerChanged(report);
    });
  }

  private void report(Consumer<SourceReport> then) {
    Library library = workspace.project().document().library();
    Trust own = trust;
    if (!library.sources().isEmpty()) {
      workspace.jobs().read("Checking sources", _ -> SourceReport.of(library, own::has), then);
    }
  }

  private void offerChanged(SourceReport report) {
    wereStale = !report.changed().isEmpty();
    if (wereStale) {
      frontend
          .messages()
          .offer(
              listed(CHANGED, report.changed()),
              new Messages.Remedy(
                  "Reload",
                  () -> workspace.start(new Reload(List.copyOf(report.changed())), this::tellOf)));
    }
  }

  private static String listed(String heading, Set<Path> files) {
    String names = files.stream().map(FileNames::name).collect(Collectors.joining(", "));
    return files.stream()
        .map(Path::toString)
        .collect(Collectors.joining("\n", "%s: %s\n".formatted(heading, names), ""));
  }

  /** Asks for a folder, and looks there for the sources that have moved. */
  public void relink() {
    frontend
        .questions()
        .askWhereSourcesAre(folder -> {
          frontend.messages().retract(MISSING);
          workspace.start(
              new Relink(folder),
              change -> {
                if (change instanceof Relink.Moves(var moves, var found)) {
                  int count = moves.size() + found.size();
                  frontend
                      .messages()
                      .tell("Relinked %,d %s.".formatted(count, count == 1 ? "file" : "files"));
                }
                check();
              });
        });
  }

  @Override
  public void close() {
    watched = null;
    if (watcher != null) {
      watcher.close();
      watcher = null;
    }
  }
}
