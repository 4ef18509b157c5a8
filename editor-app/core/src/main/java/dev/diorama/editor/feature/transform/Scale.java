package dev.diorama.editor.feature.transform;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.value.Doc;
import org.joml.Matrix4x3d;
import org.joml.Vector3dc;

@Doc("Scales nodes about a pivot.")
public record Scale(
    Targets nodes,
    Vector3dc factors,
    @Doc(value = PivotTransform.ABOUT, otherwise = "\"centre\"") Pivot.About about,
    @Doc(PivotTransform.LOCAL) boolean local)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    PivotTransform.apply(draft, nodes, new Pivot(about, local), new Matrix4x3d().scaling(factors));
  }
}
