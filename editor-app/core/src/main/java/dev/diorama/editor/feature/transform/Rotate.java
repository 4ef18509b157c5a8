package dev.diorama.editor.feature.transform;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.value.Doc;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc("Turns nodes about a pivot.")
public record Rotate(
    Targets nodes,
    @Doc(value = "Counter-clockwise, seen from the axis's tip.", unit = "°") double angle,
    @Doc(otherwise = "[0, 1, 0]") Vector3dc axis,
    @Doc(value = PivotTransform.ABOUT, otherwise = "\"centre\"") Pivot.About about,
    @Doc(PivotTransform.LOCAL) boolean local)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    if (axis.lengthSquared() == 0) {
      throw new Refusal("The axis must not be [0, 0, 0].");
    }
    PivotTransform.apply(
        draft,
        nodes,
        new Pivot(about, local),
        new Matrix4x3d().rotation(Math.toRadians(angle), axis.normalize(new Vector3d())));
  }
}
