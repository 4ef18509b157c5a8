package dev.diorama.editor.feature.road;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import org.joml.Vector3d;

@Doc(
    label = "Curve",
    value =
        "Adds a curve that is not drawn: a line for a fence, or if it is closed an area for scatters to fill or keep clear of. Answers with its key as `node`.")
public record AddCurve(
    String name,
    @Doc("A terrain.") @Ref int over,
    @Doc(required = true) List<CurvePoint> points,
    boolean closed)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    add(draft, name, closed ? "area" : "curve", new Curve(points, 0, closed, over));
  }

  /** Its node lies at the origin, so its points are those of the world. */
  static int add(Draft draft, String name, String otherwise, Curve curve) {
    if (curve.over() >= 0) {
      var _ = Terrain.require(draft.before(), curve.over());
    }
    if (curve.closed() && !curve.isLoop()) {
      throw new Refusal("A closed curve needs three points or more.");
    }
    int node = draft.addNode(name, otherwise, new Vector3d());
    Curve.COMPONENT.set(draft, node, curve);
    return node;
  }
}
