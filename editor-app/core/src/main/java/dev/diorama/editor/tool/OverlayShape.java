package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A flat figure that is drawn over the picture.
 *
 * @param points in the picture: those that a line runs through, or a filled figure's corners
 * @param hot whether it is under the pointer, or held
 */
public record OverlayShape(Form form, Ink ink, boolean hot, List<Vector2dc> points) {
  private static final int CIRCLE_STEPS = 48;

  /** How the points are joined. */
  public enum Form {
    LINE,
    THIN_LINE,
    SOLID,
    /** Outlined, and seen through. */
    PANE,
    /** Outlined, and barely tinted. */
    AREA;

    public boolean isLine() {
      return this == LINE || this == THIN_LINE;
    }
  }

  /** What a mark stands for. The stylesheet has the colours. */
  public enum Ink {
    X,
    Y,
    Z,
    PLAIN,
    FAINT,
    ADDING,
    ERASING
  }

  /** A figure in the world; none unless all of it lies before the camera. */
  static Stream<OverlayShape> inWorld(
      Form form, Ink ink, Projection view, List<? extends Vector3dc> points) {
    return points.stream().allMatch(view::faces)
        ? Stream.of(
            new OverlayShape(
                form, ink, false, points.stream().<Vector2dc>map(view::project).toList()))
        : Stream.empty();
  }

  static OverlayShape rectangle(Form form, Ink ink, boolean hot, Vector2dc a, Vector2dc b) {
    return new OverlayShape(
        form, ink, hot, List.of(a, new Vector2d(b.x(), a.y()), b, new Vector2d(a.x(), b.y())));
  }

  static OverlayShape square(Ink ink, boolean hot, Vector2dc centre, double half) {
    return rectangle(
        Form.SOLID,
        ink,
        hot,
        centre.sub(half, half, new Vector2d()),
        centre.add(half, half, new Vector2d()));
  }

  /** The points of an arc about an axis, which reaches this far to each side of a spoke. */
  static List<Vector3d> arc(Vector3dc axis, Vector3dc spoke, double radians) {
    return IntStream.rangeClosed(0, CIRCLE_STEPS)
        .mapToObj(step -> (radians * (2.0 * step / CIRCLE_STEPS - 1)))
        .map(angle -> spoke.rotateAxis(angle, axis.x(), axis.y(), axis.z(), new Vector3d()))
        .toList();
  }

  /** How far a point is from the figure, in pixels; zero inside it. */
  double distance(Vector2dc point) {
    boolean filled = !form.isLine();
    double least = Double.POSITIVE_INFINITY;
    int turns = 0;
    for (int i = 0; i < points.size() - (filled ? 0 : 1); i++) {
      Vector2d edge = points.get((i + 1) % points.size()).sub(points.get(i), new Vector2d());
      Vector2d offset = point.sub(points.get(i), new Vector2d());
      turns += edge.x * offset.y > edge.y * offset.x ? 1 : -1;
      double along = Math.clamp(offset.dot(edge) / Math.max(edge.lengthSquared(), 1e-9), 0, 1);
      least = Math.min(least, offset.distance(edge.mul(along)));
    }
    return filled && Math.abs(turns) == points.size() ? 0 : least;
  }
}
