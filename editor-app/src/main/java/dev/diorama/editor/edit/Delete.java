package dev.diorama.editor.edit;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;

/** Deletes the selection and all that is under it. */
public record Delete() implements Edit {
  @Override
  public String label() {
    return "Delete";
  }

  @Override
  public void apply(Draft draft) {
    draft.selection().withDescendants(draft.before()).stream()
        .forEach(node -> draft.addFlag(node, Document.DELETED));
    draft.select(Selection.EMPTY);
  }
}
