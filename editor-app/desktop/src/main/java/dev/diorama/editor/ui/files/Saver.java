package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.ProjectSaver;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Path;

/** Saves in the background, and asks before unsaved work is dropped. */
final class Saver {
  private static final String SAVE_AS = "Save as";
  private static final String NOT_SAVED = "Not saved, but your work is still here. ";

  private final WindowContext desk;
  private final Project project;
  private final Choosers choosers;
  private final Sources sources;
  private final Exports exports;

  Saver(WindowContext desk, Project project, Choosers choosers, Sources sources, Exports exports) {
    this.desk = desk;
    this.project = project;
    this.choosers = choosers;
    this.sources = sources;
    this.exports = exports;
  }

  /** Goes on once the work is saved, or the user has agreed to lose it. */
  void beforeLeaving(Runnable then) {
    desk.jobs()
        .afterWriting(() -> {
          if (project.isUnsaved()) {
            desk.sheets()
                .ask(
                    "Save the changes to %s?".formatted(project.origin().name()),
                    "If you don't, they are lost.",
                    // The user may edit on while the file is written.
                    new Sheets.Choice("Save", () -> save(() -> beforeLeaving(then))),
                    Sheets.Choice.risky("Don't save", then),
                    Sheets.Choice.CANCEL);
          } else {
            then.run();
          }
        });
  }

  void save(Runnable then) {
    // An earlier save must end first, or this one would take it for another editor's.
    desk.jobs()
        .afterSaving(() ->
            project
                .origin()
                .project()
                .ifPresentOrElse(file -> saveInPlace(file, then), () -> saveAs(then)));
  }

  private void saveInPlace(Path file, Runnable then) {
    Document document = project.document();
    ProjectLocation origin = project.origin();
    desk.jobs()
        .save(
            "Saving " + origin.name(),
            progress -> ProjectSaver.save(document, origin, project.user(), progress),
            result ->
                result.ifPresentOrElse(
                    saved -> done(document, saved, then), () -> conflict(file, then)),
            this::refused);
  }

  private void conflict(Path file, Runnable then) {
    desk.sheets()
        .ask(
            "%s has changed on disk".formatted(FileNames.name(file)),
            "Something else has saved it since you opened it. Overwriting it loses that work.",
            new Sheets.Choice("Save a copy…", () -> saveAs(then)),
            Sheets.Choice.risky("Overwrite", () -> saveTo(file, then)),
            Sheets.Choice.CANCEL);
  }

  void saveAs(Runnable then) {
    String suffix = "." + FileType.PROJECT.suffixes().getFirst();
    choosers
        .save(SAVE_AS, choosers.propose(SAVE_AS, project.origin().name() + suffix))
        .ifPresent(named -> {
          if (FileType.PROJECT.matches(named)) {
            saveTo(named, then);
          } else {
            // The dialog has asked about the name as it was typed, not about this one.
            Path file = named.resolveSibling(FileNames.name(named) + suffix);
            Overwrite.confirm(desk.sheets(), file, () -> saveTo(file, then));
          }
        });
  }

  void saveTo(Path file, Runnable then) {
    desk.jobs()
        .afterSaving(() -> {
          Document document = project.document();
          desk.jobs()
              .save(
                  "Saving " + FileNames.stem(file),
                  progress -> ProjectSaver.saveAs(document, file, project.user(), progress),
                  saved -> done(document, saved, then),
                  this::refused);
        });
  }

  private void refused(Refusal refusal) {
    desk.notices()
        .fail(
            NOT_SAVED + refusal.getMessage(), Action.of("Save elsewhere…", () -> saveAs(() -> {})));
  }

  private void done(Document document, ProjectLocation saved, Runnable then) {
    Path file = saved.project().orElseThrow();
    project.remember(settings -> {
      settings.addRecent(file);
      sources.trust().remember(saved, project.user());
    });
    project.wasSaved(document, saved);
    desk.notices().tell("Saved %s.".formatted(file));
    desk.notices().retract(NOT_SAVED);
    exports.afterSaving(document, then);
  }
}
