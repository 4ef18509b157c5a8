package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector4f;

/** The part of the world that is seen through a rectangle of a picture. */
final class Window {
  /** Each side as a plane whose normal points inward, and the plane of the camera. */
  private final List<Vector4f> planes = new ArrayList<>();

  Window(Projection view, Vector2fc from, Vector2fc to) {
    Vector2f low = from.min(to, new Vector2f());
    Vector2f high = from.max(to, new Vector2f());
    Vector3f right = new Vector3f(1, 0, 0).rotate(view.camera().orientation());
    Vector3f up = new Vector3f(0, 1, 0).rotate(view.camera().orientation());
    Ray topLeft = view.ray(low.x, low.y);
    Ray bottomRight = view.ray(high.x, high.y);
    add(topLeft, topLeft.direction().cross(up, new Vector3f()));
    add(topLeft, topLeft.direction().cross(right, new Vector3f()));
    add(bottomRight, up.cross(bottomRight.direction(), new Vector3f()));
    add(bottomRight, right.cross(bottomRight.direction(), new Vector3f()));
    add(topLeft, view.forward());
  }

  private void add(Ray through, Vector3f inward) {
    planes.add(new Vector4f(inward, -inward.dot(through.origin())));
  }

  /** False only if the box lies wholly outside. */
  boolean meets(Bounds box) {
    return reaches(box, 1);
  }

  boolean holdsMiddleOf(Bounds box) {
    return reaches(box, 0);
  }

  /** Whether the box, scaled about its middle, has a corner inside each plane. */
  private boolean reaches(Bounds box, float scale) {
    for (Vector4f plane : planes) {
      float middle =
          plane.x * (box.minX() + box.maxX())
              + plane.y * (box.minY() + box.maxY())
              + plane.z * (box.minZ() + box.maxZ());
      float span =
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
