package dev.diorama.editor.workspace;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Report;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.tool.EditSession;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An open project with no window: a facade over one small class for each job. The window and the
 * command line both work through it, so they cannot disagree. Only its {@linkplain Frontend#owner
 * owner's} thread may call it.
 */
public final class Workspace implements AutoCloseable {
  /** Hears what happens, for a frontend that shows it. */
  public interface Listener {
    Listener NONE = new Listener() {};

    /** The document, the selection or the history. */
    default void changed(State state) {}

    /** After {@link #changed}. */
    default void opened(Opened opened, boolean isFirst) {}

    default void saved() {}

    /** Keeps the user from editing, and returns the action that lets them edit again. */
    default Runnable blockEditing(String activity) {
      return () -> {};
    }
  }

  private final Frontend frontend;
  private final Listener listener;
  private final EditSession session;
  private final Jobs jobs;
  private final OpenProject project;
  private final Sources sources;
  private final Exports exports;
  private final Saver saver;
  private final Opening opening;
  private final ProjectWatcher watcher;

  public Workspace(UserFolders user, Frontend frontend, Listener listener) {
    this.frontend = frontend;
    this.listener = listener;
    session = new EditSession(new HistoryListener());
    jobs = new Jobs(frontend);
    project = new OpenProject(session, frontend, user);
    sources = new Sources(this, frontend);
    exports = new Exports(this, frontend);
    saver = new Saver(this, frontend);
    opening = new Opening(this, frontend);
    watcher = new ProjectWatcher(this, frontend);
  }

  public Frontend frontend() {
    return frontend;
  }

  Listener listener() {
    return listener;
  }

  ProjectWatcher watcher() {
    return watcher;
  }

  public EditSession session() {
    return session;
  }

  public Jobs jobs() {
    return jobs;
  }

  public OpenProject project() {
    return project;
  }

  public Sources sources() {
    return sources;
  }

  public Exports exports() {
    return exports;
  }

  public Saver saver() {
    return saver;
  }

  public Opening opening() {
    return opening;
  }

  /** Runs a task as a job, whose change is one undo step. {@code then} is given that change. */
  public void start(Task task, Consumer<Change> then) {
    start(task, _ -> {}, then);
  }

  /** The same, with a listener for the parts that are shown ahead. Undoing one cancels the job. */
  public void start(Task task, Consumer<Change> onPart, Consumer<Change> then) {
    History.IncrementalStep step = session.history().incrementalStep();
    List<String> warnings = new ArrayList<>();
    BiFunction<Progress, Consumer<Change>, Task.Context> context = taskContext(warnings::add);
    jobs.<Change, Change>read(
        task.activity(),
        (progress, early) -> task.prepare(context.apply(progress, early)),
        part -> {
          boolean isWanted = !step.isUndone();
          if (isWanted) {
            step.part(new Task.Done(task, part));
            onPart.accept(part);
          }
          return isWanted;
        },
        change -> {
          if (!step.isUndone()) {
            warnings.forEach(frontend.messages()::warn);
            step.whole(new Task.Done(task, change));
            then.accept(change);
          }
        });
  }

  /** Runs several tasks as one job, and one undo step of this label. */
  public void startAll(String label, List<? extends Task> tasks, Runnable then) {
    BiFunction<Progress, Consumer<Change>, Task.Context> context = taskContext(frontend::warnLater);
    jobs.read(
        label,
        progress ->
            new Sequence(
                label,
                tasks.stream()
                    .map(
                        task -> new Task.Done(task, task.prepare(context.apply(progress, _ -> {}))))
                    .toList()),
        change -> {
          session.history().apply(change);
          then.run();
        });
  }

  /**
   * Captures the project as it is now, on the owner's thread. A worker calls the result with its
   * progress, and with the consumer of the parts that a task shows early.
   */
  private BiFunction<Progress, Consumer<Change>, Task.Context> taskContext(Consumer<String> warn) {
    Document document = project.document();
    Trust trust = sources.trust();
    ReadAccess access = trust.widen(frontend.questions().readAccess());
    return (progress, early) ->
        new Task.Context(document, access, trust::has, progress, warn, early);
  }

  @Override
  public void close() {
    exports.forget();
    watcher.close();
    sources.close();
    project.close();
  }

  private final class HistoryListener implements History.Listener {
    private @Nullable Document committed;

    @Override
    public void changed(State state) {
      if (!project.document().equals(committed)) {
        committed = project.document();
        project.updateRecovery();
        sources.follow();
      }
      listener.changed(state);
    }

    @Override
    public void applied(Change change, Report report) {
      sources.note(change);
      report.notices().forEach(frontend.messages()::warn);
    }
  }
}
