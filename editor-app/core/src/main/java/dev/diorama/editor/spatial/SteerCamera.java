package dev.diorama.editor.spatial;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc("Gives a camera, or any other node, a position and a rotation in the world. Its scale stays.")
public record SteerCamera(
    @Doc(required = true) @Ref int node,
    @Doc(unit = "m") Vector3dc position,
    @Doc(unit = "°") Vector3dc rotation)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft);
    Vector3d scale =
        placing
            .world()
            .matrix(Targets.require(draft.before(), EntityType.NODE, node), new Matrix4x3d())
            .getScale(new Vector3d());
    placing.put(
        node,
        new Matrix4x3d()
            .translation(position)
            .rotate(EulerAngles.toRotation(rotation))
            .scale(scale));
  }
}
