package dev.diorama.assets.assimp;

import dev.diorama.assets.animation.AnimationClip.Property;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;

/** A node's translation, rotation and scale. */
record NodePose(Vector3d translation, Quaterniond rotation, Vector3d scale) {
  /**
   * Decomposes a matrix, with any mirror as a negative X scale. The quaternion has the sign that is
   * closer to {@code near}, and is {@code near} itself where a scale of zero leaves it undefined.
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

  /** One of the three, as a glTF channel holds it. */
  float[] numbers(Property property) {
    return switch (property) {
      case TRANSLATION -> finite(translation.x, translation.y, translation.z);
      case ROTATION -> finite(rotation.x, rotation.y, rotation.z, rotation.w);
      case SCALE -> finite(scale.x, scale.y, scale.z);
      case WEIGHTS, VISIBILITY -> throw new IllegalArgumentException(property.name());
    };
  }

  private static float[] finite(double... numbers) {
    float[] floats = new float[numbers.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = AssimpValues.finite(numbers[i]);
    }
    return floats;
  }
}
