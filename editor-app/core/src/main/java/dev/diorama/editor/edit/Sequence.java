package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import java.util.List;
import java.util.Optional;

/** Several edits as one step, each on the result of the last: a duplicate and its move, say. */
public record Sequence(String label, List<Edit> edits) implements Edit {
  @Override
  public void apply(Draft draft) {
    for (Edit edit : edits) {
      HandWork.apply(edit, draft);
      draft.settle();
    }
  }

  @Override
  public Optional<Edit> repeated(Selection selection) {
    List<Edit> again = edits.stream().flatMap(edit -> edit.repeated(selection).stream()).toList();
    return again.size() == edits.size()
        ? Optional.of(new Sequence(label, again))
        : Optional.empty();
  }

  /** Its parts answer for themselves. */
  @Override
  public boolean isByHand() {
    return false;
  }
}
