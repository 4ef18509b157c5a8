package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;

/** Deletes the selection and all that is under it. */
public record Delete() implements Edit.OnSelection {
  @Override
  public String label() {
    return "Delete";
  }

  @Override
  public void apply(Draft draft) {
    draft.selection().withDescendants(draft.before()).stream()
        .forEach(node -> draft.set(Flag.DELETED, node, true));
    draft.select(Selection.EMPTY);
  }
}
