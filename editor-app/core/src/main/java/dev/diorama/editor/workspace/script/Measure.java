package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

@Doc(
    label = "Bounds",
    value =
        "Answers with `min` and `max`: the corners of the box around the meshes of some nodes, in the world. Both are null if there is no mesh.")
public record Measure(
    @Doc("With all that is under them. If left out, the shown scene.") @Nullable Targets nodes)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    World world = World.of(draft);
    Bounds box =
        nodes == null
            ? world.bounds()
            : world.bounds(draft.before().subtrees(nodes.in(draft)).stream());
    draft.report().answer("min", corner(box, box.min()));
    draft.report().answer("max", corner(box, box.max()));
  }

  static Json corner(Bounds box, Vector3d point) {
    return box.isEmpty() ? Json.Literal.NULL : Json.array(Decimals.round(point));
  }
}
