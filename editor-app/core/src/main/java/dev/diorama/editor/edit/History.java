package dev.diorama.editor.edit;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current state, and those that undo and redo lead to. One thread owns it. */
public final class History {
  private record Step(String label, State before, State after, long bytes) {}

  private final long maxBytes;
  private final Consumer<State> listener;
  private final Deque<Step> done = new ArrayDeque<>();
  private final Deque<Step> undone = new ArrayDeque<>();
  private final Deque<Runnable> held = new ArrayDeque<>();
  private long bytes;
  private State state;
  private @Nullable Drag drag;
  private @Nullable Edit last;

  /** The listener hears of each new state. The oldest steps go once they hold {@code maxBytes}. */
  public History(Document document, long maxBytes, Consumer<State> listener) {
    this.state = new State(document);
    this.maxBytes = maxBytes;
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

  /** Applies an edit as one step; while a drag is open, when that ends. */
  public void apply(Edit edit) {
    afterDrag(() -> commit(edit, state, state.after(edit)));
  }

  public Instalments instalments() {
    return new Instalments();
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
    return Optional.ofNullable(done.peekLast()).map(Step::label);
  }

  public Optional<String> redoLabel() {
    return Optional.ofNullable(undone.peekLast()).map(Step::label);
  }

  /** The labels of the steps that are done, then of those that are undone, the oldest first. */
  public List<String> labels() {
    return Stream.concat(done.stream(), undone.reversed().stream()).map(Step::label).toList();
  }

  /** How many of {@link #labels} are done. */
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

  /** The last edit again, for what is selected now, if it can be repeated. */
  public Optional<Edit> repetition() {
    return last == null ? Optional.empty() : last.repeated(state.selection());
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

  @SuppressWarnings("ReferenceEquality")
  private void commit(@Nullable Edit edit, State before, State after) {
    if (edit == null || after.document() == before.document()) {
      show(after);
    } else {
      push(new Step(edit.label(), before, after, UndoMemory.of(before, after)));
      last = edit;
    }
  }

  /** A step that cannot be shown, as for want of memory, is not taken. */
  private void push(Step step) {
    List<Step> ahead = List.copyOf(undone);
    undone.clear();
    done.add(step);
    bytes += step.bytes();
    while (bytes > maxBytes && done.size() > 1) {
      bytes -= done.removeFirst().bytes();
    }
    try {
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
    listener.accept(next);
  }

  /**
   * A long job's edit, of which parts are shown ahead. With nothing between them they are one step.
   */
  public final class Instalments {
    private @Nullable Step taken;

    private Instalments() {}

    /** Once the user has gone on to other work it does nothing, or their undo would meet it. */
    public void part(Edit edit) {
      if (drag == null && (taken == null || isLast())) {
        add(edit);
      }
    }

    /** It must include the parts. */
    public void whole(Edit edit) {
      afterDrag(() -> add(edit));
    }

    public boolean isUndone() {
      return taken != null && !done.contains(taken);
    }

    private boolean isLast() {
      return taken != null && taken.equals(done.peekLast()) && undone.isEmpty();
    }

    private void add(Edit edit) {
      State after = state.after(edit);
      if (!after.document().equals(state.document())) {
        commit(edit, isLast() ? takeBack().before() : state, after);
        taken = done.peekLast();
      }
    }
  }

  /** An edit that follows the pointer. Once it has ended, its methods do nothing. */
  public final class Drag {
    private final State start;
    private @Nullable Edit shown;

    private Drag(State start) {
      this.start = start;
    }

    /** Shows this edit of the state that the drag began with, in place of the last one. */
    public void update(Edit edit) {
      if (equals(drag)) {
        State next = start.after(edit);
        shown = edit;
        show(next);
      }
    }

    public void commit() {
      end(state);
    }

    public void cancel() {
      end(start);
    }

    private void end(State result) {
      if (equals(drag)) {
        drag = null;
        History.this.commit(shown, start, result);
        while (!held.isEmpty()) {
          held.remove().run();
        }
      }
    }
  }
}
