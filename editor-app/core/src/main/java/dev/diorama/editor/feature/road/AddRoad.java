package dev.diorama.editor.feature.road;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.terrain.GroundImage;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import java.util.List;

@Doc(
    label = "Road",
    value =
        "Adds a road through points, which cuts and fills its terrain. Answers with its key as `node`. Its settings are the `curve.` and `road.` fields.")
public record AddRoad(
    String name,
    @Doc("A terrain. If left out, the road is level.") @Ref int over,
    @Doc(required = true) List<CurvePoint> points,
    @Doc(unit = "m", min = 0.01, max = Curve.WIDEST, otherwise = "5") double width,
    boolean closed,
    @Doc("A piece to bend along it, in place of asphalt.") @Ref(model = true) int model)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    int texture = model < 0 ? GroundImage.ASPHALT.in(draft) : -1;
    int node = AddCurve.add(draft, name, "road", new Curve(points, width, closed, over));
    draft
        .nodes()
        .setRest(node, ExtrasValue.COLLISION.set(JsonObject.EMPTY, Collision.Fit.MESH.json()));
    Road usual = RecordType.of(Road.class).defaults();
    Road.COMPONENT.set(
        draft,
        node,
        new Road(-1, texture, Rgba.WHITE, model, false, true, usual.shoulder(), usual.smoothing()));
  }
}
