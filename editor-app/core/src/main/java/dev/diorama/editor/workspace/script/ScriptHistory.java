package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A script's steps, with undo by checkpoint and replay: a state for each of 100,000 steps would not
 * fit in memory. Steps that only add nodes share one draft, so each costs the same in any scene.
 */
final class ScriptHistory {
  /** About the longest that an undo replays for. */
  private static final long CHECKPOINT_NANOS = 50_000_000;

  /**
   * One change, with all that a replay needs to give the same rows and keys.
   *
   * @param selection one that the script chose just before it; else null
   * @param beginsDraft whether the draft before it was finished
   */
  private record Step(
      Change change, Keys keys, @Nullable Selection selection, boolean beginsDraft) {}

  private final EditContext context;
  private final State first;
  private final Consumer<String> warn;
  private final List<Step> steps = new ArrayList<>();

  /** By the number of steps that are done, states from which a draft began. */
  private final NavigableMap<Integer, SoftReference<State>> checkpoints = new TreeMap<>();

  private int position;
  private State state;
  private @Nullable Selection chosen;
  private @Nullable Draft shared;
  private int sharedFrom;
  private long nanosSinceCheckpoint;

  ScriptHistory(State first, EditContext context, Consumer<String> warn) {
    this.first = first;
    this.state = first;
    this.context = context;
    this.warn = warn;
  }

  /** Without the nodes that are still in the shared draft. */
  Document beforeOpenDraft() {
    return state.document();
  }

  boolean hasOpenDraft() {
    return shared != null;
  }

  /**
   * Finishes the shared draft, which regenerates the recipes that depend on its nodes. If that is
   * refused, the draft's steps are taken back.
   */
  State state() {
    Draft draft = shared;
    shared = null;
    if (draft != null) {
      try {
        state = state.finish(draft);
        draft.report().notices().forEach(warn);
      } catch (Refusal e) {
        int lost = position - sharedFrom;
        position = sharedFrom;
        forgetRedo();
        throw new Refusal(
            "%s So the previous %s taken back."
                .formatted(
                    e.getMessage(),
                    lost == 1 ? "command was" : "%,d commands were".formatted(lost)),
            e);
      }
    }
    return state;
  }

  List<Change> done() {
    return steps.subList(0, position).stream().map(Step::change).toList();
  }

  /** Returns the answer. A change that is refused leaves all as it was. */
  JsonObject apply(Change change) {
    long began = System.nanoTime();
    if (shared == null || !change.onlyAdds()) {
      checkpoint(state());
    }
    Step step = new Step(change, context.keys().fork(), chosen, shared == null);
    Draft draft = shared == null ? state.draft(context) : shared;
    if (change.onlyAdds()) {
      change.apply(draft);
      sharedFrom = shared == null ? position : sharedFrom;
      shared = draft;
      push(step);
    } else {
      State before = state;
      state = before.after(change, draft);
      if (!state.document().equals(before.document())) {
        push(step);
      } else if (!state.selection().equals(before.selection())) {
        chosen = state.selection();
      }
    }
    nanosSinceCheckpoint += System.nanoTime() - began;
    return draft.report().take();
  }

  private void checkpoint(State now) {
    if (nanosSinceCheckpoint > CHECKPOINT_NANOS && position == steps.size()) {
      checkpoints.put(position, new SoftReference<>(now));
      nanosSinceCheckpoint = 0;
    }
  }

  private void push(Step step) {
    forgetRedo();
    steps.add(step);
    position++;
    chosen = null;
  }

  private void forgetRedo() {
    if (position < steps.size()) {
      steps.subList(position, steps.size()).clear();
      checkpoints.tailMap(position, false).clear();
    }
  }

  void undo() {
    var _ = state();
    if (position == 0) {
      throw new Refusal("There is nothing to undo.");
    }
    goTo(position - 1);
  }

  void redo() {
    if (position == steps.size()) {
      throw new Refusal("There is nothing to redo.");
    }
    goTo(position + 1);
  }

  /** Drafts end where they first did, since that decides which rows a recipe's instances get. */
  private void goTo(int target) {
    int from = 0;
    State replayed = first;
    for (var checkpoint : checkpoints.headMap(target, true).descendingMap().entrySet()) {
      State kept = checkpoint.getValue().get();
      if (kept != null) {
        from = checkpoint.getKey();
        replayed = kept;
        break;
      }
    }
    while (from < target) {
      Step step = steps.get(from);
      State before = withSelectionOf(step, replayed);
      Draft draft = before.draft(context.with(step.keys().fork()));
      do {
        steps.get(from++).change().apply(draft);
      } while (from < target && !steps.get(from).beginsDraft());
      replayed = before.finish(draft);
    }
    position = target;
    state = target < steps.size() ? withSelectionOf(steps.get(target), replayed) : replayed;
    chosen = state.selection();
  }

  private static State withSelectionOf(Step step, State state) {
    return step.selection() == null ? state : new State(state.document(), step.selection());
  }
}
