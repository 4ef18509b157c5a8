package dev.diorama.editor.feature.road;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.value.ListType;
import dev.diorama.editor.value.RecordType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The points of a node's curve, or the corners of a scatter's path, which are edited alike. */
final class CurvePoints {
  static final Field<List<CurvePoint>> FIELD =
      new Field<>(
          "curve.points",
          "Points",
          RecordType.of(Curve.class).member("points").doc().value()
              + " A scatter's path has them too.",
          EntityType.NODE,
          new ListType<>(CurvePoint.type()),
          FieldAccess.of(
              (document, node) -> curve(document, node).map(Curve::points).orElse(null),
              CurvePoints::set));

  private CurvePoints() {}

  static Optional<ScatterLayout.Path> path(Document document, int node) {
    Scattering scatter = Scattering.COMPONENT.get(document, node);
    return scatter != null
            && scatter.layout() instanceof ScatterLayout.Path path
            && path.points().size() > 1
        ? Optional.of(path)
        : Optional.empty();
  }

  /** A path is a curve with only corners. */
  static Optional<Curve> curve(Document document, int node) {
    return Optional.ofNullable(Curve.COMPONENT.get(document, node))
        .or(() ->
            path(document, node)
                .map(path ->
                    new Curve(
                        path.points().stream()
                            .map(at -> new CurvePoint(new Vector2d(at.x(), at.z()), 0, 0, true))
                            .toList(),
                        0,
                        path.closed(),
                        -1)));
  }

  /** The height of the path's corner that is nearest to a place. */
  static double height(ScatterLayout.Path path, double x, double z) {
    return path.points().stream()
        .min(Comparator.comparingDouble(at -> Vector2d.distanceSquared(x, z, at.x(), at.z())))
        .orElseThrow()
        .y();
  }

  private static void set(Draft draft, int node, List<CurvePoint> points) {
    Document document = draft.before();
    Curve curve = curve(document, node).orElseThrow().with(points);
    if (Curve.COMPONENT.has(document, node)) {
      Curve.COMPONENT.set(draft, node, curve);
      return;
    }
    ScatterLayout.Path path = path(document, node).orElseThrow();
    List<Vector3dc> corners =
        points.stream()
            .map(CurvePoint::at)
            .<Vector3dc>map(at -> new Vector3d(at.x(), height(path, at.x(), at.y()), at.y()))
            .toList();
    Scattering.COMPONENT.set(
        draft,
        node,
        Objects.requireNonNull(Scattering.COMPONENT.get(document, node))
            .with("layout", new ScatterLayout.Path(corners, path.step(), path.closed())));
  }
}
