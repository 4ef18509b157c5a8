package dev.diorama.editor.tool;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.spatial.Camera;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * An orbit camera: one that looks at a pivot from a distance, with Y up.
 *
 * @param heading radians about Y
 * @param pitch radians upward
 * @param orthographic whether it is orthographic. It then shows as much as perspective does at the
 *     pivot.
 */
record Orbit(Vector3dc pivot, double heading, double pitch, double distance, boolean orthographic) {
  private static final double NEAREST = 1e-4;
  private static final double FARTHEST = 1e9;

  static Orbit framing(Bounds box, Vector3dc from, double aspect) {
    Vector3d pivot = box.isEmpty() ? new Vector3d() : box.centre();
    Camera camera =
        Camera.framing(box.isEmpty() ? new Bounds(-4, 0, -4, 4, 0, 4) : box, from, aspect);
    return new Orbit(pivot, 0, 0, camera.eye().distance(pivot), false).from(from, false);
  }

  /** At a camera's eye and looking where it does, with the pivot this far ahead. */
  static Orbit behind(Camera camera, double distance) {
    Vector3d back = new Vector3d(0, 0, 1).rotate(camera.orientation());
    return new Orbit(new Vector3d(camera.eye()).fma(-distance, back), 0, 0, distance, false)
        .from(back, false);
  }

  /** {@code scene} is the box that an orthographic camera must stand clear of, and see through. */
  Camera camera(Bounds scene) {
    if (!orthographic) {
      // The orientation is given, since eye and pivot do not tell it in a view straight up or down.

      return new Camera(
          eye(),
          orientation(),
          Camera.lookingAt(eye(), pivot, Camera.FIELD_OF_VIEW).lens(),
          distance);
    }
    double farthest =
        scene.isEmpty() ? 0 : scene.centre().distance(pivot) + scene.size().length() / 2;
    // Rounded to a power of two, so that the camera stays the same through most edits.
    double clearance =
        Math.scalb(
            4.0, Math.getExponent(Math.max(Math.max(farthest, Math.abs(pivot.y())), 4 * distance)));
    float half = (float) (distance * Math.tan(Camera.FIELD_OF_VIEW / 2));
    return new Camera(
        back().mul(clearance).add(pivot),
        orientation(),
        new Lens.Orthographic(half, half, 0, (float) (2 * clearance)),
        clearance);
  }

  Quaterniond orientation() {
    return new Quaterniond().rotationYXZ(heading, pitch, 0);
  }

  /** From the pivot toward the eye, a unit long. */
  Vector3d back() {
    return new Vector3d(0, 0, 1).rotate(orientation());
  }

  Vector3d eye() {
    return back().mul(distance).add(pivot);
  }

  /** The axis of the world that it looks along, if any. */
  Optional<Axis> axis() {
    return Stream.of(Axis.values())
        .filter(axis -> back().cross(axis.direction()).length() < 1e-4)
        .findFirst();
  }

  /** Seen from another side. From above or below, X is to the right. */
  Orbit from(Vector3dc side, boolean isOrthographic) {
    double level = Math.hypot(side.x(), side.z());
    double about = level < 1e-5 ? 0 : Math.atan2(side.x(), side.z());
    return new Orbit(pivot, about, -Math.atan2(side.y(), level), distance, isOrthographic);
  }

  Orbit withOrthographic(boolean orthographic) {
    return new Orbit(pivot, heading, pitch, distance, orthographic);
  }

  /** Fills the picture with a box, without turning. */
  Orbit framed(Bounds box, double aspect) {
    Orbit fitted = framing(box, back(), aspect);
    return new Orbit(fitted.pivot, heading, pitch, fitted.distance, orthographic);
  }

  /**
   * Swings the eye about the pivot, stopping just short of the poles. Leaving a view along an axis
   * brings perspective back.
   */
  Orbit turned(double right, double down) {
    double pole = Math.toRadians(89.5);
    return new Orbit(
        pivot,
        heading - right,
        Math.clamp(pitch - down, -pole, pole),
        distance,
        orthographic && axis().isEmpty());
  }

  /** Swings the pivot about the eye. */
  Orbit looking(double right, double down) {
    Orbit turned = turned(right, down).withOrthographic(false);
    return turned.moved(eye().sub(turned.eye()));
  }

  Orbit moved(Vector3dc offset) {
    return new Orbit(pivot.add(offset, new Vector3d()), heading, pitch, distance, orthographic);
  }

  /** Goes toward a point or away from it, so that the point stays where it is in the picture. */
  Orbit zoomed(Vector3dc target, double factor) {
    boolean atLimit = factor < 1 ? distance < NEAREST : distance > FARTHEST;
    return atLimit
        ? this
        : new Orbit(
            target.lerp(pivot, factor, new Vector3d()),
            heading,
            pitch,
            distance * factor,
            orthographic);
  }
}
