package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A 2D shape that is drawn over the picture.
 *
 * @param points in the picture: those that a line runs through, or a filled shape's corners
 * @param highlighted whether it is under the pointer, or being dragged
 */
public record OverlayShape(
    Style style, Colour colour, boolean highlighted, List<Vector2dc> points) {
  private static final int CIRCLE_STEPS = 48;

  /** How the points are joined. */
  public enum Style {
    LINE,
    THIN_LINE,
    SOLID,
    /** Outlined, and seen through. */
    TRANSLUCENT,
    /** Outlined, and barely tinted. */
    AREA;

    public boolean isLine() {
      return this == LINE || this == THIN_LINE;
    }
  }

  /** What a shape stands for. The stylesheet has the colours. */
  public enum Colour {
    X,
    Y,
    Z,
    PLAIN,
    FAINT,
    ADDING,
    ERASING
  }

  /** A shape in the world; none unless all of it lies before the camera. */
  public static Stream<OverlayShape> inWorld(
      Style style, Colour colour, Projection view, List<? extends Vector3dc> points) {
    return points.stream().allMatch(view::faces)
        ? Stream.of(
            new OverlayShape(
                style, colour, false, points.stream().<Vector2dc>map(view::project).toList()))
        : Stream.empty();
  }

  /** A line through points of the world, in pieces between those that lie behind the camera. */
  public static Stream<OverlayShape> polyline(
      Style style, Colour colour, Projection view, List<? extends Vector3dc> points) {
    List<List<Vector2dc>> pieces = new ArrayList<>(List.of(new ArrayList<>()));
    for (Vector3dc point : points) {
      if (view.faces(point)) {
        pieces.getLast().add(view.project(point));
      } else {
        pieces.add(new ArrayList<>());
      }
    }
    return pieces.stream()
        .filter(piece -> piece.size() > 1)
        .map(piece -> new OverlayShape(style, colour, false, piece));
  }

  static OverlayShape rectangle(
      Style style, Colour colour, boolean highlighted, Vector2dc a, Vector2dc b) {
    return new OverlayShape(
        style,
        colour,
        highlighted,
        List.of(a, new Vector2d(b.x(), a.y()), b, new Vector2d(a.x(), b.y())));
  }

  public static OverlayShape square(
      Colour colour, boolean highlighted, Vector2dc centre, double half) {
    return rectangle(
        Style.SOLID,
        colour,
        highlighted,
        centre.sub(half, half, new Vector2d()),
        centre.add(half, half, new Vector2d()));
  }

  /** A small square on each of those points of the world that lie before the camera. */
  public static Stream<OverlayShape> dots(
      Colour colour, Projection view, List<? extends Vector3dc> points, double half) {
    return points.stream()
        .filter(view::faces)
        .map(point -> square(colour, false, view.project(point), half));
  }

  /** The points of a horizontal circle about the origin. */
  public static List<Vector3d> circle(double radius) {
    return arc(Axis.Y.direction(), new Vector3d(radius, 0, 0), Math.PI);
  }

  /** The points of an arc about an axis, which reaches this far to each side of a radius. */
  public static List<Vector3d> arc(Vector3dc axis, Vector3dc radius, double radians) {
    return IntStream.rangeClosed(0, CIRCLE_STEPS)
        .mapToObj(step -> radians * (2.0 * step / CIRCLE_STEPS - 1))
        .map(angle -> radius.rotateAxis(angle, axis.x(), axis.y(), axis.z(), new Vector3d()))
        .toList();
  }

  /** How far a point is from the shape, in pixels; zero inside it. */
  public double distance(Vector2dc point) {
    boolean filled = !style.isLine();
    double least = Double.POSITIVE_INFINITY;
    int winding = 0;
    for (int i = 0; i < points.size() - (filled ? 0 : 1); i++) {
      Vector2d edge = points.get((i + 1) % points.size()).sub(points.get(i), new Vector2d());
      Vector2d offset = point.sub(points.get(i), new Vector2d());
      winding += edge.x * offset.y > edge.y * offset.x ? 1 : -1;
      double along = Math.clamp(offset.dot(edge) / Math.max(edge.lengthSquared(), 1e-9), 0, 1);
      least = Math.min(least, offset.distance(edge.mul(along)));
    }
    return filled && Math.abs(winding) == points.size() ? 0 : least;
  }
}
