package dev.diorama.assets.animation;

import java.util.Arrays;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * A joint palette and morph weights: how a mesh is deformed at one moment. Copies in equal poses
 * can share their vertices.
 *
 * @param joints twelve floats a joint, column by column; none for a mesh that is only morphed
 * @param weights of the morph targets; those that it lacks are zero
 */
@SuppressWarnings("ArrayRecordComponent")
public record MeshPose(float[] joints, float[] weights) {
  public int jointCount() {
    return joints.length / 12;
  }

  public Matrix4x3f joint(int index, Matrix4x3f dest) {
    return dest.set(joints, 12 * index);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MeshPose that
        && Arrays.equals(joints, that.joints)
        && Arrays.equals(weights, that.weights);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(joints) + Arrays.hashCode(weights);
  }
}
