package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;

@Doc("Moves nodes in the tree, and not in the world.")
public record Reparent(
    Targets nodes,
    @Doc("If left out, the scene itself.") @Ref int parent,
    @Doc("The child of the parent that they are to precede. If left out, they come last.") @Ref
        int before)
    implements Edit {
  /** Whether the parent lies outside the selected nodes and all that is under them. */
  public static boolean isPossible(Nodes nodes, Selection selection, int parent) {
    for (int above = parent; above >= 0; above = nodes.parent(above)) {
      if (selection.contains(above)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Selection moved = nodes.selectionIn(draft);
    if (!isPossible(document.nodes(), moved, Targets.parent(document, parent))) {
      throw new Refusal("A node cannot go under itself, or under one of its own descendants.");
    }
    int sibling = document.nodes().parent(before) == parent ? before : -1;
    Reparenting reparenting = new Reparenting(draft);
    Reparenting.topsInOrder(document, moved)
        .forEach(node -> reparenting.move(node, parent, sibling));
    reparenting.finish();
  }
}
