package dev.diorama.editor.edit;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.World;

/**
 * Moves the selection in the tree, and not in the world.
 *
 * @param parent -1 for the scene itself
 * @param before the child of the parent that the nodes are to precede, or -1 to come last
 */
public record Reparent(World recent, int parent, int before) implements Edit {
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
  public String label() {
    return "Re-parent";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    if (!isPossible(document.nodes(), draft.selection(), parent)) {
      throw new Refusal("A node cannot go under itself, or under one of its own descendants.");
    }
    int sibling = document.nodes().parent(before) == parent ? before : -1;
    Hierarchy hierarchy = new Hierarchy(draft, recent);
    hierarchy.topsInOrder().forEach(node -> hierarchy.move(node, parent, sibling));
    hierarchy.finish();
  }
}
