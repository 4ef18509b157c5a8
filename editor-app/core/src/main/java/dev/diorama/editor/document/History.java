package dev.diorama.editor.document;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current state, and those that undo and redo lead to. One thread owns it. */
public final class History {
  /** How long a drag's preview may spend on what can lag behind it. */
  private static final Duration PREVIEW_TIME = Duration.ofMillis(12);

  /** One change, with the states around it. */
  public record Step(Change change, State before, State after, long bytes) {}

  /** Hears what happens. */
  public interface Listener {
    void changed(State state);

    /** A step has been taken, or a change has made none. */
    default void applied(Change change, Report report) {}
  }

  private final long maxBytes;
  private final EditContext context;
  private final Listener listener;
  private final Deque<Step> done = new ArrayDeque<>();
  private final Deque<Step> undone = new ArrayDeque<>();
  private final Deque<Runnable> held = new ArrayDeque<>();
  private long bytes;
  private State state;
  private @Nullable Drag drag;
  private @Nullable Change last;

  /** The oldest steps go once they hold {@code maxBytes}. */
  public History(Document document, long maxBytes, EditContext context, Listener listener) {
    this.state = new State(document);
    this.maxBytes = maxBytes;
    this.context = context;
    this.listener = listener;
  }

  /** What is to be shown: during a drag, its preview. */
  public State state() {
    return state;
  }

  /** What is to be saved: during a drag, the document that it began with. */
  public Document committed() {
    return (drag == null ? state : drag.start).document();
  }

  /** Applies a change as one step; while a drag is open, when that ends. */
  public void apply(Change change) {
    afterDrag(() -> commit(change, state, state));
  }

  public IncrementalStep incrementalStep() {
    return new IncrementalStep();
  }

  private void afterDrag(Runnable change) {
    if (drag == null) {
      change.run();
    } else {
      held.add(change);
    }
  }

  /** Changes the selection, which is no step. */
  public void select(Selection selection) {
    if (drag == null) {
      show(new State(state.document(), selection));
    }
  }

  public Optional<String> undoLabel() {
    return Optional.ofNullable(done.peekLast()).map(step -> step.change().label());
  }

  public Optional<String> redoLabel() {
    return Optional.ofNullable(undone.peekLast()).map(step -> step.change().label());
  }

  /** Those that are done, then those that are undone, the oldest first. */
  public List<Step> steps() {
    return Stream.concat(done.stream(), undone.reversed().stream()).toList();
  }

  public List<String> labels() {
    return steps().stream().map(step -> step.change().label()).toList();
  }

  /** How many of {@link #steps} are done. */
  public int position() {
    return done.size();
  }

  /** Undoes or redoes until this many steps are done. The listener hears only of the end. */
  public void goTo(int position) {
    if (drag != null) {
      return;
    }
    State next = state;
    while (done.size() > Math.max(position, 0)) {
      next = takeBack().before();
    }
    while (done.size() < position && !undone.isEmpty()) {
      done.add(undone.removeLast());
      bytes += done.getLast().bytes();
      next = done.getLast().after();
    }
    show(next);
  }

  private Step takeBack() {
    undone.add(done.removeLast());
    bytes -= undone.getLast().bytes();
    return undone.getLast();
  }

  /** The last change again, for what is selected, if it acted on nodes and nothing else. */
  public Optional<Change> repetition() {
    return last == null ? Optional.empty() : Repetition.of(last);
  }

  /** Undoes the last step, or cancels the drag that is open. */
  public void undo() {
    if (drag != null) {
      drag.cancel();
    } else if (!done.isEmpty()) {
      goTo(done.size() - 1);
    }
  }

  public void redo() {
    if (drag == null && !undone.isEmpty()) {
      goTo(done.size() + 1);
    }
  }

  /** Lets go of every step, and of the memory that it holds. */
  public void forget() {
    done.clear();
    undone.clear();
    bytes = 0;
    show(state);
  }

  /** Opens a drag, committing one that is still open. */
  public Drag beginDrag() {
    if (drag != null) {
      drag.commit();
    }
    drag = new Drag(state);
    return drag;
  }

  /** Applies a change to {@code from}, as a step that undo takes back to {@code before}. */
  private void commit(Change change, State before, State from) {
    Draft draft = from.draft(context);
    commit(change, before, from.after(change, draft), draft.report());
  }

  private void commit(Change change, State before, State after, Report report) {
    if (after.document().equals(before.document())) {
      show(after);
    } else {
      push(new Step(change, before, after, UndoMemory.of(before, after)));
      last = change;
    }
    listener.applied(change, report);
  }

  /** A step that leaves no memory to save with, or that cannot be shown, is not taken. */
  private void push(Step step) {
    List<Step> ahead = List.copyOf(undone);
    undone.clear();
    done.add(step);
    bytes += step.bytes();
    while (bytes > maxBytes && done.size() > 1) {
      bytes -= done.removeFirst().bytes();
    }
    try {
      MemoryReserve.check(step.before().document(), step.after().document());
      show(step.after());
    } catch (RuntimeException | Error e) {
      bytes -= done.removeLast().bytes();
      undone.addAll(ahead);
      show(step.before());
      throw e;
    }
  }

  private void show(State next) {
    state = next;
    listener.changed(next);
  }

  /**
   * A long job's change, of which parts are shown ahead. With nothing between them they are one
   * step.
   */
  public final class IncrementalStep {
    private @Nullable Step taken;

    private IncrementalStep() {}

    /** Once the user has gone on to other work it does nothing, or their undo would meet it. */
    public void part(Change change) {
      if (drag == null && (taken == null || isLast())) {
        add(change);
      }
    }

    /** It must include the parts. */
    public void whole(Change change) {
      afterDrag(() -> add(change));
    }

    public boolean isUndone() {
      return taken != null && !done.contains(taken);
    }

    private boolean isLast() {
      return taken != null && taken.equals(done.peekLast()) && undone.isEmpty();
    }

    private void add(Change change) {
      Draft draft = state.draft(context);
      State after = state.after(change, draft);
      boolean differs = !after.document().equals(state.document());
      commit(change, differs && isLast() ? takeBack().before() : state, after, draft.report());
      taken = differs ? done.peekLast() : taken;
    }
  }

  /** A change that follows the pointer. Once it has ended, its methods do nothing. */
  public final class Drag {
    private record Preview(Change change, Report report) {}

    private final State start;
    private @Nullable Preview shown;

    private Drag(State start) {
      this.start = start;
    }

    public State start() {
      return start;
    }

    public boolean isOpen() {
      return equals(drag);
    }

    /** Shows this change of the state that the drag began with, in place of the last one. */
    public void update(Change change) {
      if (isOpen()) {
        Draft draft = start.draft(context);
        draft.report().allow(PREVIEW_TIME);
        show(change, start.after(change, draft), draft.report());
      }
    }

    /**
     * The same for a change that is the last one and a little more, at the cost of that little. The
     * commit applies it whole.
     */
    public void extend(Change whole, Change more) {
      if (isOpen()) {
        Draft draft = state.draft(context);
        draft.report().allow(PREVIEW_TIME);
        State result = state.after(more, draft);
        var _ = draft.report().skipsInPreview();
        show(whole, result, draft.report());
      }
    }

    /** The same for a change whose result is known. */
    public void update(Change change, State result) {
      if (isOpen()) {
        show(change, result, new Report());
      }
    }

    private void show(Change change, State result, Report report) {
      shown = new Preview(change, report);
      History.this.show(result);
    }

    public void commit() {
      end(shown);
    }

    public void cancel() {
      end(null);
    }

    private void end(@Nullable Preview result) {
      if (!isOpen()) {
        return;
      }
      drag = null;
      try {
        if (result == null) {
          History.this.show(start);
        } else if (result.report().isIncomplete()) {
          state = start;
          History.this.commit(result.change(), start, start);
        } else {
          History.this.commit(result.change(), start, state, result.report());
        }
      } finally {
        while (!held.isEmpty()) {
          held.remove().run();
        }
      }
    }
  }
}
