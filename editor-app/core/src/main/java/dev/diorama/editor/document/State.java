package dev.diorama.editor.document;

import java.util.Comparator;
import java.util.Objects;

/** What undo brings back. */
public record State(Document document, Selection selection) {
  public State(Document document) {
    this(document, Selection.EMPTY);
  }

  public State after(Change change) {
    return after(change, draft(new EditContext()));
  }

  public Draft draft(EditContext context) {
    return new Draft(document, selection, context);
  }

  /** Applies a change to a new {@link #draft} of this state, which then has its report. */
  public State after(Change change, Draft draft) {
    change.apply(draft);
    return finish(draft);
  }

  /** The state that a draft of this one has come to, once all that follows from it is done too. */
  public State finish(Draft draft) {
    Document next = react(document, draft);
    return new State(
        next,
        next.flags().equals(document.flags()) ? draft.selection() : draft.selection().living(next));
  }

  /**
   * New copies get their joints. Copies follow their templates, and then each component what it
   * depends on.
   */
  static Document react(Document before, Draft draft) {
    if (!draft.settle().equals(before)) {
      MissingJoints.add(before, draft);
      TemplateSync.apply(before, draft);
      draft.settle().parts().columns().keySet().stream()
          .map(Component::reaction)
          .filter(Objects::nonNull)
          .distinct()
          .sorted(Comparator.comparing(Component.Reaction::isDerivation))
          .forEach(reaction -> reaction.apply(before, draft));
    }
    draft.takeLastSteps();
    return draft.settle();
  }
}
