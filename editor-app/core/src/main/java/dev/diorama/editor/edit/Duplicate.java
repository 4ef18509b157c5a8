package dev.diorama.editor.edit;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;

/** Copies the selection in place, and selects the copies. */
public record Duplicate() implements Edit.OnSelection {
  @Override
  public String label() {
    return "Duplicate";
  }

  @Override
  public void apply(Draft draft) {
    Nodes nodes = draft.before().nodes();
    Copier copier = new Copier(draft, draft.before());
    IntList copies = new IntList();
    draft
        .selection()
        .tops(nodes)
        .forEach(node -> {
          int copy = copier.copy(node);
          draft.attach(copy, nodes.parent(node));
          copies.add(copy);
        });
    draft.select(Selection.of(copies.toIds()));
  }
}
