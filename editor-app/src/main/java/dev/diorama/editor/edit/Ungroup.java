package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.World;

/**
 * Puts the children of the selected nodes in their place, and selects them. A node that was only a
 * group goes; one that has a mesh, a camera or data of its own stays.
 */
public record Ungroup(World recent) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Ungroup";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Nodes nodes = document.nodes();
    Hierarchy hierarchy = new Hierarchy(draft, recent);
    IntList freed = new IntList();
    IntList emptied = new IntList();
    for (int group : draft.selection().tops(nodes).stream().toArray()) {
      Ids children = Ids.of(nodes.children(group).stream().filter(document::isLive));
      children.forEach(child -> {
        hierarchy.move(child, nodes.parent(group), group);
        freed.add(child);
      });
      if (!children.isEmpty()) {
        Unpack.unpack(draft, group);
        if (nodes.mesh(group) < 0 && nodes.rest(group).isEmpty()) {
          emptied.add(group);
        }
      }
    }
    if (!freed.isEmpty()) {
      hierarchy.finish();
      draft.settle();
      emptied.toIds().forEach(draft::delete);
      draft.select(Selection.of(freed.toIds()));
    }
  }
}
