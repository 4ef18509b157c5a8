package dev.diorama.editor.feature.curve;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A line through points on the ground, in the space of its node. */
public record Curve(
    @Doc(
            "The points that it passes through, seen from above. Each can have a `width` of its own, a `bank` in degrees to the right, and be `sharp`.")
        List<CurvePoint> points,
    @Doc(
            value = "The width of its road, or of the strip that scatters keep clear of.",
            unit = "m",
            min = 0,
            max = WIDEST,
            step = 0.05,
            otherwise = "0")
        double width,
    @Doc("Whether it returns to its first point. With no width, it is then an area.")
        boolean closed,
    @Doc(value = "The terrain that it lies on.", label = "Terrain") @Ref int over) {
  public static final double WIDEST = 500;

  public static final ColumnComponent<Curve> COMPONENT =
      new ColumnComponent<>(
          EntityType.NODE, "curve", () -> RecordType.of(Curve.class), Component.Scope.COPIED);

  private static final double FARTHEST = 1e6;

  public Curve {
    if (points.size() < 2) {
      throw new Refusal("A curve needs two points or more.");
    }
    if (points.stream().anyMatch(point -> !(point.at().length() <= FARTHEST))) {
      throw new Refusal("A curve's points must lie within 1,000 km of its node.");
    }
  }

  /** Two points enclose nothing. */
  public boolean isLoop() {
    return closed && points.size() > 2;
  }

  public boolean isArea() {
    return isLoop() && width == 0;
  }

  public Curve with(List<CurvePoint> others) {
    return new Curve(others, width, closed, over);
  }

  /** The live nodes that have a curve, in the order of their keys. */
  public static IntStream all(Document document) {
    List<Integer> nodes = new ArrayList<>();
    COMPONENT.column(document).forEachRow(nodes::add);
    return nodes.stream()
        .filter(document::isLive)
        .sorted(Comparator.comparing(document::key, Long::compareUnsigned))
        .mapToInt(node -> node);
  }
}
