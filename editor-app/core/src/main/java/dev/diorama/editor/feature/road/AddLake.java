package dev.diorama.editor.feature.road;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.terrain.GroundImage;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import java.util.List;

@Doc(
    label = "Lake",
    value =
        "Adds a closed curve that is filled with level water, and digs its bed. Answers with its key as `node`. Its settings are the `curve.` and `lake.` fields.")
public record AddLake(
    String name, @Doc("A terrain.") @Ref int over, @Doc(required = true) List<CurvePoint> points)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    int texture = GroundImage.RIPPLES.in(draft);
    RecordType<Lake> type = RecordType.of(Lake.class);
    Lake.COMPONENT.set(
        draft,
        AddCurve.add(draft, name, "lake", new Curve(points, 0, true, over)),
        type.with(type.defaults(), type.member("texture"), texture));
  }
}
