package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

@Doc(
    "Puts nodes under a new one, which stands amid them, as low as the lowest. With no nodes it adds an empty group. Answers with its key as `node`.")
public record Group(Targets nodes, @Doc("If left out, a new one like `group_0001`.") String name)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    draft.made(make(draft, "group"));
  }

  /** Returns the group. It takes the place of its first member in the tree. */
  public int make(Draft draft, String stem) {
    Ids members = Reparenting.topsInOrder(draft.before(), nodes.selectionIn(draft));
    int group = draft.nodes().add();
    draft.name(group, name, stem);
    if (members.isEmpty()) {
      draft.attach(group, -1);
      return group;
    }
    Nodes all = draft.before().nodes();
    int first = members.get(0);
    int parent =
        members.stream().allMatch(node -> all.parent(node) == all.parent(first))
            ? all.parent(first)
            : -1;
    World world = World.of(draft);
    Bounds origins = world.origins(members.stream());
    Vector3d foot = origins.centre().setComponent(1, origins.minY());
    if (world.matrix(parent, new Matrix4x3d()).invert().transformPosition(foot).isFinite()) {
      draft.nodes().setTranslation(group, Decimals.round(foot));
    }
    Ids siblings = draft.children(parent);
    draft.setChildren(
        parent,
        all.parent(first) == parent
            ? Ids.of(
                siblings.stream()
                    .flatMap(n -> n == first ? IntStream.of(group, n) : IntStream.of(n)))
            : siblings.plus(group));
    draft.settle();
    Reparenting reparenting = new Reparenting(draft);
    members.forEach(node -> reparenting.move(node, group, -1));
    reparenting.finish();
    return group;
  }
}
