package dev.diorama.editor.workspace;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.ProjectSaver;
import java.nio.file.Path;
import java.util.Optional;

/** Saves in the background, and asks before unsaved work is dropped. */
public final class Saver {
  private final Workspace workspace;
  private final Frontend frontend;
  private final OpenProject project;
  private final Jobs jobs;

  Saver(Workspace workspace, Frontend frontend) {
    this.workspace = workspace;
    this.frontend = frontend;
    project = workspace.project();
    jobs = workspace.jobs();
  }

  /** Runs {@code then} once the work is saved, or the user has agreed to lose it. */
  void beforeLeaving(Runnable then) {
    jobs.afterWriting(() -> {
      if (project.isSaved(project.document())) {
        then.run();
      } else {
        // It checks again after the save, since the user may edit while the file is written.
        frontend
            .questions()
            .askToSave(project.location().name(), () -> save(() -> beforeLeaving(then)), then);
      }
    });
  }

  /** The same, and then nothing is left to recover. */
  public void beforeClosing(Runnable then) {
    beforeLeaving(() -> {
      jobs.cancelReading();
      project.recovery().forget();
      then.run();
    });
  }

  /** To the project's own file, if it has one. */
  public void save(Runnable then) {
    // An earlier save must end first, or this one would take it for another editor's.
    jobs.afterSaving(() ->
        project
            .location()
            .project()
            .ifPresentOrElse(file -> saveInPlace(file, then), () -> saveAs(then)));
  }

  private void saveInPlace(Path file, Runnable then) {
    Document document = project.document();
    ProjectLocation location = project.location();
    if (project.isPartial()) {
      askToOverwrite(
          file,
          "%s could not be read whole",
          "Overwriting it drops what was missing or damaged for good.",
          then);
      return;
    }
    jobs.save(
        "Saving " + location.name(),
        progress -> ProjectSaver.save(document, location, project.user(), progress),
        result ->
            result.ifPresentOrElse(
                saved -> done(document, saved, then),
                () ->
                    askToOverwrite(
                        file,
                        "%s has changed on disk",
                        "Something else has saved it since you opened it. Overwriting it loses that work.",
                        then)),
        this::refused);
  }

  private void askToOverwrite(Path file, String problem, String explanation, Runnable then) {
    frontend
        .questions()
        .askToOverwrite(
            problem.formatted(FileNames.name(file)),
            explanation,
            () -> saveAs(then),
            () -> overwrite(file, then));
  }

  public void saveAs(Runnable then) {
    frontend.questions().askWhereToSave(file -> overwrite(file, then));
  }

  /**
   * To a file that the user has named. If that is the project's own, it is checked as in any save.
   */
  public void saveTo(Path file, Runnable then) {
    if (project
        .location()
        .project()
        .map(PresetDestinations::target)
        .equals(Optional.of(PresetDestinations.target(file)))) {
      save(then);
    } else {
      overwrite(file, then);
    }
  }

  private void overwrite(Path file, Runnable then) {
    jobs.afterSaving(() -> {
      Document document = project.document();
      ProjectLocation from = project.location();
      jobs.save(
          "Saving " + FileNames.stem(file),
          progress -> ProjectSaver.saveAs(document, from, file, project.user(), progress),
          saved -> done(document, saved, then),
          this::refused);
    });
  }

  private void refused(Refusal refusal) {
    frontend
        .messages()
        .failToSave(refusal, new Messages.Remedy("Save elsewhere…", () -> saveAs(() -> {})));
  }

  private void done(Document document, ProjectLocation saved, Runnable then) {
    Path file = saved.project().orElseThrow();
    project.remember(_ -> workspace.sources().trust().remember(file, project.user()));
    project.wasSaved(document, saved);
    workspace.watcher().follow();
    workspace.listener().saved();
    frontend.messages().tell("Saved %s.".formatted(file));
    if (frontend.isInteractive()) {
      project.remember(settings -> settings.addRecent(file));
      workspace.exports().afterSaving(document);
    }
    then.run();
  }
}
