package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.World;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/**
 * Puts the selection under a new node, and selects that. The group stands amid its members, as low
 * as the lowest, and takes the place of the first in the tree.
 */
public record Group(World recent) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Group";
  }

  @Override
  public void apply(Draft draft) {
    if (draft.selection().isEmpty()) {
      return;
    }
    Hierarchy survey = new Hierarchy(draft, recent);
    Nodes nodes = draft.before().nodes();
    Ids members = survey.topsInOrder();
    int first = members.get(0);
    int parent =
        members.stream().allMatch(node -> nodes.parent(node) == nodes.parent(first))
            ? nodes.parent(first)
            : -1;

    int group = draft.nodes().add();
    draft.nameUniquely(group, "group");
    Bounds origins = survey.world().origins(members.stream());
    Vector3d foot = origins.centre().setComponent(1, origins.minY());
    if (survey
        .world()
        .matrix(parent, new Matrix4x3d())
        .invert()
        .transformPosition(foot)
        .isFinite()) {
      draft.nodes().setTranslation(group, foot);
    }
    Ids siblings = draft.children(parent);
    draft.setChildren(
        parent,
        nodes.parent(first) == parent
            ? Ids.of(
                siblings.stream()
                    .flatMap(n -> n == first ? IntStream.of(group, n) : IntStream.of(n)))
            : siblings.plus(group));

    draft.settle();
    Hierarchy hierarchy = new Hierarchy(draft, survey.world());
    members.forEach(node -> hierarchy.move(node, group, -1));
    hierarchy.finish();
    draft.select(Selection.of(group));
  }
}
