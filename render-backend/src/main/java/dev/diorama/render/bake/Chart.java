package dev.diorama.render.bake;

import dev.diorama.assets.column.Ids;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3fc;

/**
 * Triangles that are projected on one plane, and so take one rectangle of a lightmap.
 *
 * @param u the rectangle's first axis, which a point of the mesh is multiplied with to give metres;
 *     {@code v} likewise
 * @param low where the rectangle begins along those
 * @param size in metres
 */
record Chart(Ids triangles, Vector3fc u, Vector3fc v, Vector2fc low, Vector2fc size) {
  /**
   * The steps between its first and last texel centre, which lie on its edges. It thus needs no
   * gutter.
   */
  int columns(float density) {
    return Math.max(Math.round(size.x() * density), 1);
  }

  int rows(float density) {
    return Math.max(Math.round(size.y() * density), 1);
  }

  /** From 0 to 1 across the rectangle. */
  Vector2f place(Vector3fc point, Vector2f dest) {
    return dest.set(
        Math.clamp((u.dot(point) - low.x()) / size.x(), 0, 1),
        Math.clamp((v.dot(point) - low.y()) / size.y(), 0, 1));
  }
}
