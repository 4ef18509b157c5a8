package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.project.Outcome;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.RecoverableWork;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts another document in the window: a new one, a file, the sample, or work that was lost. */
final class Opening {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM).withZone(ZoneId.systemDefault());

  private final WindowContext desk;
  private final Project project;
  private final Saver saver;
  private final Sources sources;
  private final Supplier<ReadAccess> access;
  private boolean namedAtStart;

  Opening(
      WindowContext desk,
      Project project,
      Saver saver,
      Sources sources,
      Supplier<ReadAccess> access) {
    this.desk = desk;
    this.project = project;
    this.saver = saver;
    this.sources = sources;
    this.access = access;
  }

  /**
   * Opens the files; with none the last project, or else the sample. If that fails, a new scene.
   */
  void start(List<Path> files, Runnable then) {
    namedAtStart = !files.isEmpty();
    List<Path> last =
        project.settings().recent().stream()
            .filter(FileType.PROJECT::matches)
            .filter(Files::exists)
            .limit(1)
            .toList();
    if (!files.isEmpty() || !last.isEmpty()) {
      open(files.isEmpty() ? last : files);
    } else {
      openSample();
    }
    desk.jobs()
        .afterAll(() -> {
          if (!project.hasBegun()) {
            show(Opened.untitled());
          }
          then.run();
        });
  }

  void newScene() {
    saver.beforeLeaving(() -> show(Opened.untitled()));
  }

  void openSample() {
    load("the sample", _ -> Opened.sample());
  }

  void open(List<Path> files) {
    ReadAccess asking = access.get();
    Function<Progress, Opened> read =
        progress -> {
          ProjectLocation origin =
              files.size() == 1
                  ? ProjectLocation.of(files.getFirst())
                  : ProjectLocation.untitled("Untitled");
          return Opened.of(origin, Opener.open(files, asking, progress.part(0, 0.8)));
        };
    load(FileNames.name(files.getFirst()), read);
  }

  private void load(String what, Function<Progress, Opened> read) {
    saver.beforeLeaving(() -> {
      Document left = project.document();
      desk.jobs().cancelReading();
      desk.jobs()
          .read(
              "Opening " + what,
              read,
              opened -> {
                if (project.document().equals(left)) {
                  desk.jobs().afterWriting(() -> show(opened));
                } else {
                  saver.beforeLeaving(() -> show(opened));
                }
              });
    });
  }

  private void show(Opened opened) {
    show(opened, opened.origin(), true);
  }

  /** Recovered work may get another origin, but is trusted only as what it came {@code from}. */
  private void show(Opened opened, ProjectLocation from, boolean isSaved) {
    boolean first = !project.hasBegun();
    desk.jobs().cancelReading();
    if (!first) {
      desk.notices().dismiss();
    }
    project.open(opened, isSaved);
    sources.begin(from);
    desk.notices().warn(opened.warnings());
    desk.focusViewport().run();
    Path file = opened.origin().file();
    if (file != null) {
      project.remember(settings -> settings.addRecent(file));
    }
    if (first) {
      offer(findLostWork(work -> !namedAtStart || work.belongsIn(from)));
    } else if (isSaved && file != null) {
      offer(findLostWork(work -> file.equals(work.from().file())));
    }
  }

  /** Offers all that earlier editors left behind, whichever file it belongs to. */
  void offerLostWork() {
    List<RecoverableWork> found = findLostWork(_ -> true);
    if (found.isEmpty()) {
      desk.notices().tell("There is no unsaved work to recover.");
    }
    offer(found);
  }

  private List<RecoverableWork> findLostWork(Predicate<RecoverableWork> wanted) {
    Outcome<List<RecoverableWork>> found = RecoverableWork.find(project.user());
    desk.notices().warn(found.warnings());
    return found.value().stream().filter(wanted).toList();
  }

  private void offer(List<RecoverableWork> all) {
    if (all.isEmpty()) {
      return;
    }
    RecoverableWork work = all.getFirst();
    Runnable next = () -> offer(all.subList(1, all.size()));
    String copy =
        work.isCopy() ? " The project has been saved since, so they come back as a copy." : "";
    desk.sheets()
        .ask(
            "Recover the unsaved work on %s?".formatted(work.from().name()),
            "Diorama ended before the changes of %s were saved.%s They are kept until you save or discard them."
                .formatted(TIME.format(work.time()), copy),
            new Sheets.Choice("Recover", () -> recover(work)),
            Sheets.Choice.risky(
                "Discard",
                () -> {
                  work.discard();
                  next.run();
                }),
            new Sheets.Choice("Not now", next));
  }

  /** The work changes hands on disk as it is read, so from then on it must be shown. */
  private void recover(RecoverableWork work) {
    saver.beforeLeaving(() -> {
      desk.jobs().cancelReading();
      desk.sheets().hold("Recovering %s…".formatted(work.from().name()));
      desk.jobs()
          .write(
              "Recovering",
              _ -> Opened.of(work.origin(), project.recovery().takeBack(work)),
              opened -> show(opened, work.from(), false));
      desk.jobs().afterWriting(desk.sheets()::release);
    });
  }
}
