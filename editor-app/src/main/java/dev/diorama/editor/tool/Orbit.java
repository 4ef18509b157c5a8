package dev.diorama.editor.tool;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.spatial.Camera;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The editor's point of view: a camera that looks at a pivot from a distance, with Y up.
 *
 * @param heading radians about Y
 * @param pitch radians upward
 * @param flat whether it is orthographic. It then shows as much as perspective does at the pivot.
 */
record Orbit(Vector3fc pivot, float heading, float pitch, float distance, boolean flat) {
  private static final float FARTHEST = 1e9f;

  static Orbit framing(Bounds box, Vector3fc from, float aspect) {
    Vector3f pivot = box.isEmpty() ? new Vector3f() : box.centre();
    Camera camera =
        Camera.framing(box.isEmpty() ? new Bounds(-4, 0, -4, 4, 0, 4) : box, from, aspect);
    return new Orbit(pivot, 0, 0, camera.eye().distance(pivot), false).from(from, false);
  }

  /** At a camera's eye and looking where it does, with the pivot this far ahead. */
  static Orbit behind(Camera camera, float distance) {
    Vector3f back = new Vector3f(0, 0, 1).rotate(camera.orientation());
    return new Orbit(new Vector3f(camera.eye()).fma(-distance, back), 0, 0, distance, false)
        .from(back, false);
  }

  /** {@code scene} is the box that an orthographic camera must stand clear of, and see through. */
  Camera camera(Bounds scene) {
    if (!flat) {
      // Far from the origin, eye and pivot are too coarse to take the direction from.
      return new Camera(
          eye(), orientation(), Camera.lookingAt(eye(), pivot, Camera.FIELD_OF_VIEW).lens());
    }
    float farthest =
        scene.isEmpty() ? 0 : scene.centre().distance(pivot) + scene.size().length() / 2;
    // A power of two, so that few edits change it.
    float clear =
        Math.scalb(
            4f, Math.getExponent(Math.max(Math.max(farthest, Math.abs(pivot.y())), 4 * distance)));
    float half = distance * (float) Math.tan(Camera.FIELD_OF_VIEW / 2);
    return new Camera(
        back().mul(clear).add(pivot),
        orientation(),
        new Lens.Orthographic(half, half, 0, 2 * clear));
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

  /** The axis of the world that it looks along, if any. */
  Optional<Axis> axis() {
    return Stream.of(Axis.values())
        .filter(axis -> back().cross(axis.direction()).length() < 1e-4f)
        .findFirst();
  }

  /** Seen from another side. From above or below, X is to the right. */
  Orbit from(Vector3fc side, boolean orthographic) {
    double level = Math.hypot(side.x(), side.z());
    float about = level < 1e-5 ? 0 : (float) Math.atan2(side.x(), side.z());
    return new Orbit(pivot, about, (float) -Math.atan2(side.y(), level), distance, orthographic);
  }

  Orbit flattened(boolean orthographic) {
    return new Orbit(pivot, heading, pitch, distance, orthographic);
  }

  /** Fills the picture with a box, without turning. */
  Orbit framed(Bounds box, float aspect) {
    Orbit fitted = framing(box, back(), aspect);
    return new Orbit(fitted.pivot, heading, pitch, fitted.distance, flat);
  }

  /**
   * Swings the eye about the pivot, stopping just short of the poles. Leaving a view along an axis
   * brings perspective back.
   */
  Orbit turned(float right, float down) {
    float pole = (float) Math.toRadians(89.5);
    return new Orbit(
        pivot,
        heading - right,
        Math.clamp(pitch - down, -pole, pole),
        distance,
        flat && axis().isEmpty());
  }

  /** Swings the pivot about the eye. */
  Orbit looking(float right, float down) {
    Orbit turned = turned(right, down).flattened(false);
    return turned.moved(eye().sub(turned.eye()));
  }

  Orbit moved(Vector3fc offset) {
    return new Orbit(pivot.add(offset, new Vector3f()), heading, pitch, distance, flat);
  }

  /** Goes toward a point or away from it, so that the point stays where it is in the picture. */
  Orbit zoomed(Vector3fc target, float factor) {
    float nearest = Math.max(1e-4f, 1e-5f * pivot.length());
    boolean atLimit = factor < 1 ? distance < nearest : distance > FARTHEST;
    return atLimit
        ? this
        : new Orbit(
            target.lerp(pivot, factor, new Vector3f()), heading, pitch, distance * factor, flat);
  }
}
