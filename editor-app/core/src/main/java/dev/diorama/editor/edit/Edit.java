package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import java.util.Optional;

/**
 * One undo step. It may be made on any thread and applied later, to whatever the document is by
 * then. If it throws a {@link dev.diorama.assets.Refusal}, nothing has changed.
 */
public interface Edit {
  /** What "Undo" is followed by. */
  String label();

  void apply(Draft draft);

  /** The edit that does the same to another selection, where that makes sense. */
  default Optional<Edit> repeated(Selection selection) {
    return Optional.empty();
  }

  /** False if it follows a recipe or a file, so that what it changes is not the user's own work. */
  default boolean isByHand() {
    return true;
  }

  /** An edit that acts on whatever is selected, and so can be repeated as it is. */
  interface OnSelection extends Edit {
    @Override
    default Optional<Edit> repeated(Selection selection) {
      return Optional.of(this);
    }
  }
}
