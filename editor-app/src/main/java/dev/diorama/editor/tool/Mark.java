package dev.diorama.editor.tool;

import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * A flat figure that is drawn over the picture.
 *
 * @param points in the picture: a line's ends, or a filled figure's corners
 * @param hot whether it is under the pointer, or held
 */
public record Mark(Form form, Ink ink, boolean hot, List<Vector2fc> points) {
  /** How the points are joined. */
  public enum Form {
    LINE,
    SOLID,
    /** Outlined, and seen through. */
    PANE
  }

  /** What a mark stands for. The stylesheet has the colours. */
  public enum Ink {
    X,
    Y,
    Z
  }

  /** How far a point is from the figure, in pixels; zero inside it. */
  float distance(Vector2fc point) {
    float least = Float.POSITIVE_INFINITY;
    int turns = 0;
    for (int i = 0; i < points.size(); i++) {
      Vector2f edge = points.get((i + 1) % points.size()).sub(points.get(i), new Vector2f());
      Vector2f offset = point.sub(points.get(i), new Vector2f());
      turns += edge.x * offset.y > edge.y * offset.x ? 1 : -1;
      float along = Math.clamp(offset.dot(edge) / edge.lengthSquared(), 0, 1);
      least = Math.min(least, offset.distance(edge.mul(along)));
    }
    return form != Form.LINE && Math.abs(turns) == points.size() ? 0 : least;
  }
}
