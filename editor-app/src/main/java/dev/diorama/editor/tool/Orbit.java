package dev.diorama.editor.tool;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.spatial.Camera;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The editor's point of view: a camera that looks at a pivot from a distance, with Y up.
 *
 * @param heading radians about Y
 * @param pitch radians upward
 */
record Orbit(Vector3fc pivot, float heading, float pitch, float distance) {
  private static final float FARTHEST = 1e9f;

  static Orbit framing(Bounds box, Vector3fc from, float aspect) {
    Vector3f pivot = box.isEmpty() ? new Vector3f() : box.centre();
    Camera camera =
        Camera.framing(box.isEmpty() ? new Bounds(-4, 0, -4, 4, 0, 4) : box, from, aspect);
    Vector3f angles = camera.orientation().getEulerAnglesYXZ(new Vector3f());
    return new Orbit(pivot, angles.y, angles.x, camera.eye().distance(pivot));
  }

  Camera camera() {
    // Far from the origin, eye and pivot are too coarse to take the direction from.
    Lens lens = Camera.lookingAt(eye(), pivot, Camera.FIELD_OF_VIEW).lens();
    return new Camera(eye(), orientation(), lens);
  }

  Quaternionf orientation() {
    return new Quaternionf().rotationYXZ(heading, pitch, 0);
  }

  /** From the pivot toward the eye, a unit long. */
  Vector3f back() {
    return new Vector3f(0, 0, 1).rotate(orientation());
  }

  Vector3f eye() {
    return back().mul(distance).add(pivot);
  }

  /** Swings the eye about the pivot, stopping just short of the poles. */
  Orbit turned(float right, float down) {
    float pole = (float) Math.toRadians(89.5);
    return new Orbit(pivot, heading - right, Math.clamp(pitch - down, -pole, pole), distance);
  }

  /** Swings the pivot about the eye. */
  Orbit looking(float right, float down) {
    Orbit turned = turned(right, down);
    return turned.moved(eye().sub(turned.eye()));
  }

  Orbit moved(Vector3fc offset) {
    return new Orbit(pivot.add(offset, new Vector3f()), heading, pitch, distance);
  }

  /** Goes toward a point or away from it, so that the point stays where it is in the picture. */
  Orbit zoomed(Vector3fc target, float factor) {
    float nearest = Math.max(1e-4f, 1e-5f * pivot.length());
    boolean atLimit = factor < 1 ? distance < nearest : distance > FARTHEST;
    return atLimit
        ? this
        : new Orbit(target.lerp(pivot, factor, new Vector3f()), heading, pitch, distance * factor);
  }
}
