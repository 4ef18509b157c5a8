package dev.diorama.editor.spatial;

import java.util.Optional;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A half line. Distances along it count in lengths of its direction, so transforms keep them. */
public record Ray(Vector3dc origin, Vector3dc direction) {
  public Vector3d at(double distance) {
    return new Vector3d(origin).fma(distance, direction);
  }

  /** Where it meets a plane, from either side. */
  public Optional<Vector3d> onPlane(Vector3dc point, Vector3dc normal) {
    double distance = point.sub(origin, new Vector3d()).dot(normal) / direction.dot(normal);
    return distance > 0 && Double.isFinite(distance) ? Optional.of(at(distance)) : Optional.empty();
  }

  public Ray transformed(Matrix4x3dc matrix) {
    return new Ray(
        matrix.transformPosition(origin, new Vector3d()),
        matrix.transformDirection(direction, new Vector3d()));
  }
}
