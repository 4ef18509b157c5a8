package dev.diorama.editor.feature.road;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.feature.curve.Curve;
import java.util.List;
import java.util.stream.Stream;

/** The fields and commands of curves, roads and lakes. */
public final class RoadFeature {
  public static final Feature FEATURE =
      new Feature(
          "Curves, roads and lakes",
          List.of(Curve.COMPONENT, Road.COMPONENT, Lake.COMPONENT),
          RoadFeature::fields,
          List.of(),
          List.of(AddCurve.class, AddRoad.class, AddLake.class));

  private RoadFeature() {}

  static List<Field<?>> fields() {
    List<Field<?>> ofCurves =
        Field.ofRecord("curve.", EntityType.NODE, Curve.class, FieldAccess.of(Curve.COMPONENT));
    return Stream.of(
            ofCurves.stream()
                .<Field<?>>map(field -> field.equals(CurvePoints.FIELD) ? CurvePoints.FIELD : field)
                .toList(),
            Road.fields(),
            Lake.fields())
        .flatMap(List::stream)
        .toList();
  }
}
