package dev.diorama.editor.feature.transform;

import dev.diorama.editor.tool.Pointer;
import java.util.Optional;
import java.util.function.BiFunction;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Turns a drag of the pointer into an offset, an angle or a scale factor, in a gizmo's frame and
 * under a constraint.
 */
record DragProjection(Matrix4x3dc frame, Constraint constraint, Pointer from, Pointer to) {
  /** A plane that is seen more nearly edge on would move the selection very far for each pixel. */
  static final double MIN_VIEW_ANGLE = 0.15;

  /** From nearer to the pivot than this many pixels, a ratio of distances is too sensitive. */
  private static final double MIN_RADIUS = 20;

  private static final double PIXELS_TO_DOUBLE = 100;

  /** Along the frame's axes. None while the pointer is beyond the plane's horizon. */
  Optional<Vector3d> offset() {
    Vector3d normal = viewDirection();
    if (constraint.axis() != null) {
      Vector3d axis = constraint.axis().in(frame);
      if (!constraint.plane()) {
        // An axis slides in the plane that holds it and best faces the camera.
        normal.fma(-normal.dot(axis), axis);
      } else if (Math.abs(normal.dot(axis)) > MIN_VIEW_ANGLE) {
        normal = axis;
      }
    }
    return inPlane(normal, (start, end) -> inFrame(end.sub(start)));
  }

  /** An offset in the world along the frame's axes, without what the constraint forbids. */
  Vector3d inFrame(Vector3d offset) {
    return frame.invert(new Matrix4x3d()).transformDirection(offset).mul(constraint.mask());
  }

  /** In radians about an axis of the world, so that what was grabbed follows the pointer. */
  Optional<Double> angle(Vector3dc axis) {
    if (Math.abs(viewDirection().dot(axis)) > 2 * MIN_VIEW_ANGLE) {
      return inPlane(axis, (start, end) -> start.angleSigned(end, axis));
    }
    // A ring that is seen edge on turns by the distance dragged along it.
    Vector3d rim = viewDirection().cross(axis).normalize();
    double radius = Gizmo.RING * from.view().pixelSize(from.view().depth(pivot()));
    return inPlane(viewDirection(), (start, end) -> end.sub(start).dot(rim) / radius);
  }

  double factor() {
    Vector2d centre = from.view().project(pivot());
    Vector2d startRadius = from.position().sub(centre);
    Vector2d reach = to.position().sub(centre);
    if (!from.view().faces(pivot()) || startRadius.length() < MIN_RADIUS) {
      return Math.pow(2, (to.x() - from.x() + from.y() - to.y()) / PIXELS_TO_DOUBLE);
    }
    return Math.copySign(Math.max(reach.length(), 1), reach.dot(startRadius))
        / startRadius.length();
  }

  /**
   * Intersects the drag's start and end with a plane through the pivot, and passes on both points
   * relative to the pivot.
   */
  private <T> Optional<T> inPlane(Vector3dc normal, BiFunction<Vector3d, Vector3d, T> result) {
    Vector3d pivot = pivot();
    return from.ray()
        .onPlane(pivot, normal)
        .flatMap(start ->
            to.ray()
                .onPlane(pivot, normal)
                .map(end -> result.apply(start.sub(pivot), end.sub(pivot))));
  }

  private Vector3d pivot() {
    return frame.getTranslation(new Vector3d());
  }

  private Vector3d viewDirection() {
    return constraint.axis() == null ? from.view().forward() : from.view().towards(pivot());
  }
}
