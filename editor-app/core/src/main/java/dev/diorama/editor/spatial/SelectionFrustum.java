package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector4d;

/** The part of the world that is seen through a rectangle of a picture. */
final class SelectionFrustum {
  /** Each side as a plane whose normal points inward, and the plane of the camera. */
  private final Vector4d[] planes;

  SelectionFrustum(Projection view, Vector2dc from, Vector2dc to) {
    Vector2d low = from.min(to, new Vector2d());
    Vector2d high = from.max(to, new Vector2d());
    Vector3d right = new Vector3d(1, 0, 0).rotate(view.camera().orientation());
    Vector3d up = new Vector3d(0, 1, 0).rotate(view.camera().orientation());
    Ray topLeft = view.ray(low.x, low.y);
    Ray bottomRight = view.ray(high.x, high.y);
    planes =
        new Vector4d[] {
          plane(topLeft, topLeft.direction().cross(up, new Vector3d())),
          plane(topLeft, topLeft.direction().cross(right, new Vector3d())),
          plane(bottomRight, up.cross(bottomRight.direction(), new Vector3d())),
          plane(bottomRight, right.cross(bottomRight.direction(), new Vector3d())),
          plane(topLeft, view.forward())
        };
  }

  private static Vector4d plane(Ray through, Vector3d inward) {
    return new Vector4d(inward, -inward.dot(through.origin()));
  }

  /** False only if the box lies wholly outside. */
  boolean intersects(Bounds box) {
    return reaches(box, 1);
  }

  boolean contains(Bounds box) {
    return reaches(box, -1);
  }

  boolean holdsMiddleOf(Bounds box) {
    return reaches(box, 0);
  }

  /**
   * Whether the box, scaled about its middle, has a corner inside each plane. A negative scale
   * takes the outermost corner for the innermost.
   */
  private boolean reaches(Bounds box, double scale) {
    for (Vector4d plane : planes) {
      double middle =
          plane.x * (box.minX() + box.maxX())
              + plane.y * (box.minY() + box.maxY())
              + plane.z * (box.minZ() + box.maxZ());
      double span =
          Math.abs(plane.x) * (box.maxX() - box.minX())
              + Math.abs(plane.y) * (box.maxY() - box.minY())
              + Math.abs(plane.z) * (box.maxZ() - box.minZ());
      if ((middle + scale * span) / 2 + plane.w < 0) {
        return false;
      }
    }
    return true;
  }
}
