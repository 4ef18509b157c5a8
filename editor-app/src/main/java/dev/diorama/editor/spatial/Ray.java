package dev.diorama.editor.spatial;

import java.util.Optional;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A half line. Distances along it count in lengths of its direction, so transforms keep them. */
public record Ray(Vector3fc origin, Vector3fc direction) {
  public Vector3f at(float distance) {
    return new Vector3f(origin).fma(distance, direction);
  }

  /** Where it meets a plane, from either side. */
  public Optional<Vector3f> onPlane(Vector3fc point, Vector3fc normal) {
    float distance = point.sub(origin, new Vector3f()).dot(normal) / direction.dot(normal);
    return distance > 0 && Float.isFinite(distance) ? Optional.of(at(distance)) : Optional.empty();
  }

  public Ray transformed(Matrix4x3fc matrix) {
    return new Ray(
        matrix.transformPosition(origin, new Vector3f()),
        matrix.transformDirection(direction, new Vector3f()));
  }
}
