package dev.diorama.editor.viewport;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.spatial.Camera;
import org.joml.Matrix4x3dc;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/**
 * Floating origin: the point of the world that the renderer's floats are measured from. It follows
 * the camera in rare, large steps, since each places every instance anew.
 */
record FloatingOrigin(Vector3dc point) {
  static final FloatingOrigin ZERO = new FloatingOrigin(new Vector3d());

  /** The grid's lines must not shift, so the origin lies on them. */
  private static final double STEP = 1000;

  /** Within this, a float misses by no more than an eighth of a millimetre. */
  private static final double MAX_DISTANCE = 4000;

  /**
   * Returns this origin, or a new one if the camera is too far from it for the scale of the view.
   */
  FloatingOrigin following(Camera camera) {
    Vector3d seen = new Vector3d(camera.eye());
    double scale = camera.distance();
    if (camera.lens() instanceof Lens.Orthographic lens) {
      seen.add(new Vector3d(0, 0, -camera.distance()).rotate(camera.orientation()));
      scale = lens.halfHeight();
    }
    return seen.distance(point) <= Math.max(MAX_DISTANCE, 10 * scale)
        ? this
        : new FloatingOrigin(seen.div(STEP).round().mul(STEP));
  }

  Vector3f toScene(Vector3dc position) {
    return new Vector3f(position.sub(point, new Vector3d()));
  }

  Matrix4x3f toScene(Matrix4x3dc m, Matrix4x3f dest) {
    return dest.set(
        (float) m.m00(),
        (float) m.m01(),
        (float) m.m02(),
        (float) m.m10(),
        (float) m.m11(),
        (float) m.m12(),
        (float) m.m20(),
        (float) m.m21(),
        (float) m.m22(),
        (float) (m.m30() - point.x()),
        (float) (m.m31() - point.y()),
        (float) (m.m32() - point.z()));
  }
}
