package dev.diorama.editor.workspace;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.RecoverableWork;
import dev.diorama.editor.project.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts another document in the workspace: a new one, a file, the sample, or work that was lost. */
public final class Opening {
  private final Workspace workspace;
  private final Frontend frontend;
  private final OpenProject project;
  private final Jobs jobs;
  private boolean namedAtStart;

  Opening(Workspace workspace, Frontend frontend) {
    this.workspace = workspace;
    this.frontend = frontend;
    project = workspace.project();
    jobs = workspace.jobs();
  }

  /**
   * Opens the files; with none the last project, or else the sample. If that fails, a new scene.
   */
  public void start(List<Path> files, Runnable then) {
    namedAtStart = !files.isEmpty();
    List<Path> last =
        new Settings(project.user())
            .recent().stream()
                .filter(FileType.PROJECT::matches)
                .filter(Files::exists)
                .limit(1)
                .toList();
    if (!files.isEmpty() || !last.isEmpty()) {
      open(files.isEmpty() ? last : files);
    } else {
      openSample();
    }
    jobs.afterAll(() -> {
      if (!project.hasBegun()) {
        show(Opened.untitled(frontend));
      }
      then.run();
    });
  }

  public void newScene() {
    workspace.saver().beforeLeaving(() -> show(Opened.untitled(frontend)));
  }

  public void openSample() {
    load("the sample", _ -> Opened.sample(frontend));
  }

  /** One file as it is; several, each under a group of its name. */
  public void open(List<Path> files) {
    open(files, files.size() == 1 ? files.getFirst() : null);
  }

  /**
   * If {@code base} is a project among the files, the others are joined to it, and it stays as it
   * is.
   */
  public void open(List<Path> files, @Nullable Path base) {
    ReadAccess access = frontend.questions().readAccess();
    load(
        FileNames.name(files.getFirst()),
        progress -> {
          ProjectLocation location =
              base != null ? ProjectLocation.of(base) : ProjectLocation.untitled("Untitled");
          return Opened.of(
              location, files, Opener.open(files, base, access, progress.part(0, 0.8)), frontend);
        });
  }

  /** The same as {@link #revert}, but it asks before it drops unsaved work. */
  public void askToRevert() {
    if (project.location().file() == null) {
      throw new Refusal("This scene has never been saved, so there is nothing to go back to.");
    }
    jobs.afterWriting(() -> {
      if (project.isSaved(project.document())) {
        revert();
      } else {
        frontend.questions().askToRevert(project.location().name(), this::revert);
      }
    });
  }

  /** Opens the document's file again, and drops unsaved work unasked. The view stays. */
  public void revert() {
    Path file = project.location().file();
    if (file != null) {
      ReadAccess access = frontend.questions().readAccess();
      read(
          FileNames.name(file),
          progress ->
              Opened.of(
                      ProjectLocation.of(file),
                      List.of(file),
                      Opener.open(file, access, progress.part(0, 0.8)),
                      frontend)
                  .keepingTheView());
    }
  }

  private void load(String what, Function<Progress, Opened> read) {
    workspace.saver().beforeLeaving(() -> read(what, read));
  }

  private void read(String what, Function<Progress, Opened> read) {
    Document left = project.document();
    jobs.cancelReading();
    jobs.read(
        "Opening " + what,
        read,
        opened -> {
          if (project.document().equals(left) || !project.hasUnsavedEdits()) {
            jobs.afterWriting(() -> show(opened));
          } else {
            workspace.saver().beforeLeaving(() -> show(opened));
          }
        });
  }

  private void show(Opened opened) {
    show(opened, opened.location(), true);
  }

  /**
   * @param from decides which sources are trusted. For recovered work it is where the work was
   *     lost, which may not be the location that it gets
   */
  private void show(Opened opened, ProjectLocation from, boolean isSaved) {
    boolean first = !project.hasBegun();
    jobs.cancelReading();
    project.open(opened, isSaved);
    workspace.exports().forget();
    workspace.listener().opened(opened, first);
    workspace.sources().begin(from);
    workspace.watcher().follow();
    opened.read().warnings().forEach(frontend.messages()::warn);
    warnOfConflicts(opened);
    if (!frontend.isInteractive()) {
      return;
    }
    Path file = opened.location().file();
    if (file != null) {
      project.remember(settings -> settings.addRecent(file));
    }
    if (first) {
      offer(findLostWork(work -> !namedAtStart || work.belongsIn(from)));
    } else if (isSaved && file != null) {
      offer(findLostWork(work -> file.equals(work.from().file())));
    }
  }

  private void warnOfConflicts(Opened opened) {
    int count = Conflict.all(opened.document()).size();
    if (count > 0) {
      String remedy =
          frontend.isInteractive()
              ? "Choose a side at the top of the inspector."
              : "Open it to choose, or send it the command resolve.";
      String conflicts = "%,d %s".formatted(count, count == 1 ? "conflict" : "conflicts");
      frontend
          .messages()
          .warn(
              "%s %s in %s. %s"
                  .formatted(Conflict.WARNING, conflicts, opened.location().name(), remedy));
    }
  }

  /** Offers all that earlier editors left behind, whichever file it belongs to. */
  public void offerLostWork() {
    List<RecoverableWork> found = findLostWork(_ -> true);
    if (found.isEmpty()) {
      frontend.messages().tell("There is no unsaved work to recover.");
    }
    offer(found);
  }

  private List<RecoverableWork> findLostWork(Predicate<RecoverableWork> wanted) {
    Outcome<List<RecoverableWork>> found = RecoverableWork.find(project.user());
    found.warnings().forEach(frontend.messages()::warn);
    return found.value().stream().filter(wanted).toList();
  }

  private void offer(List<RecoverableWork> all) {
    if (!all.isEmpty()) {
      RecoverableWork work = all.getFirst();
      Runnable next = () -> offer(all.subList(1, all.size()));
      frontend
          .questions()
          .askToRecover(
              work,
              () -> recover(work),
              () -> {
                work.discard();
                next.run();
              },
              next);
    }
  }

  /**
   * Reading the work also makes its recovery files this editor's. So the job is a write, whose
   * result is shown even if the user cancels late.
   */
  private void recover(RecoverableWork work) {
    workspace
        .saver()
        .beforeLeaving(() -> {
          jobs.cancelReading();
          Runnable release =
              workspace.listener().blockEditing("Recovering %s…".formatted(work.from().name()));
          jobs.write(
              "Recovering",
              _ -> Opened.of(work.origin(), List.of(), project.recovery().takeBack(work), frontend),
              opened -> show(opened, work.from(), false));
          jobs.afterWriting(release);
        });
  }
}
