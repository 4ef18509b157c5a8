package dev.diorama.assets.assimp;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;

/** A node's translation, rotation and scale. */
record NodePose(Vector3d translation, Quaterniond rotation, Vector3d scale) {
  /**
   * A mirror is put down to X. Where a scale of zero hides the rotation, it is {@code near}, to
   * which it also takes the shorter way.
   */
  static NodePose of(Matrix4x3dc matrix, Quaterniondc near) {
    Vector3d scale = matrix.getScale(new Vector3d());
    scale.x *= matrix.determinant() < 0 ? -1 : 1;
    Quaterniond rotation =
        new Matrix4x3d(matrix)
            .scale(1 / scale.x, 1 / scale.y, 1 / scale.z)
            .getNormalizedRotation(new Quaterniond())
            .normalize();
    if (!rotation.isFinite()) {
      rotation.set(near);
    }
    return new NodePose(
        matrix.getTranslation(new Vector3d()),
        rotation.dot(near) < 0 ? rotation.mul(-1) : rotation,
        scale);
  }

  /** The numbers of a glTF channel's path. */
  float[] numbers(String path) {
    Vector3d vector = path.equals("scale") ? scale : translation;
    return path.equals("rotation")
        ? new float[] {
          AssimpValues.finite(rotation.x),
          AssimpValues.finite(rotation.y),
          AssimpValues.finite(rotation.z),
          AssimpValues.finite(rotation.w)
        }
        : new float[] {
          AssimpValues.finite(vector.x),
          AssimpValues.finite(vector.y),
          AssimpValues.finite(vector.z)
        };
  }
}
