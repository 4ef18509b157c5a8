package dev.diorama.editor.feature.curve;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/**
 * A point that a curve passes through. In JSON a plain one is just {@code [x, z]}.
 *
 * @param width 0 for the curve's own
 * @param bank in degrees, by which the right side is lower
 * @param sharp whether the curve has a corner here
 */
public record CurvePoint(
    @Doc(required = true) Vector2dc at,
    @Doc(min = 0, max = Curve.WIDEST, otherwise = "0") double width,
    @Doc(min = -45, max = 45, otherwise = "0") double bank,
    boolean sharp) {
  public static CurvePoint of(double x, double z) {
    return new CurvePoint(new Vector2d(x, z), 0, 0, false);
  }

  public CurvePoint movedTo(Vector2dc other) {
    return new CurvePoint(other, width, bank, sharp);
  }

  public CurvePoint withWidth(double other) {
    return new CurvePoint(at, other, bank, sharp);
  }

  public CurvePoint withBank(double other) {
    return new CurvePoint(at, width, other, sharp);
  }

  public CurvePoint withSharp(boolean other) {
    return new CurvePoint(at, width, bank, other);
  }

  public static ValueType<CurvePoint> type() {
    RecordType<CurvePoint> full = RecordType.of(CurvePoint.class);
    return new SimpleType<>(
        "[x, z], or " + full.description(),
        (point, naming) ->
            point.width == 0 && point.bank == 0 && !point.sharp
                ? TupleType.PLAN_POINT.write(point.at, naming)
                : full.write(point, naming),
        (json, naming) ->
            json.value() instanceof JsonObject
                ? full.read(json, naming)
                : of(0, 0).movedTo(TupleType.PLAN_POINT.read(json, naming)),
        null);
  }
}
