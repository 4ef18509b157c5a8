package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ElementType;
import java.util.function.IntFunction;

/**
 * The joints that move each vertex of a primitive, from all its joint sets. Every joint is below
 * {@code jointCount}, and each vertex's weights are not negative and add up to one.
 *
 * @param perVertex how many joints and weights each vertex has; 0 if the primitive is not skinned
 */
@SuppressWarnings("ArrayRecordComponent")
public record JointWeights(int perVertex, int[] joints, float[] weights, int jointCount) {
  private static final int MAX_SETS = 64;

  /** Whether a vertex attribute of this name holds joints or their weights. */
  public static boolean isAttribute(String name) {
    return name.startsWith("JOINTS_") || name.startsWith("WEIGHTS_");
  }

  static JointWeights of(JsonCursor attributes, int vertices, IntFunction<Accessor> accessors) {
    int sets = 0;
    while (attributes.get("JOINTS_" + sets).exists()) {
      sets++;
    }
    if (sets > MAX_SETS || 4L * sets * vertices > Deformation.MAX_NUMBERS) {
      throw attributes.get("JOINTS_" + (sets - 1)).refusal("which makes too many joint weights");
    }
    int perVertex = 4 * sets;
    int[] joints = new int[vertices * perVertex];
    float[] weights = new float[vertices * perVertex];
    int jointCount = Math.min(sets, 1);
    for (int set = 0; set < sets; set++) {
      JsonCursor named = attributes.get("JOINTS_" + set);
      float[] numbers = AnimationAccessors.attribute(named, ElementType.VEC4, vertices, accessors);
      float[] shares =
          AnimationAccessors.attribute(
              attributes.get("WEIGHTS_" + set), ElementType.VEC4, vertices, accessors);
      for (int i = 0; i < 4 * vertices; i++) {
        // Exporters leave any number in a slot that has no weight.
        if (shares[i] > 0) {
          if (numbers[i] < 0 || numbers[i] > 0xffff) {
            throw named.refusal("which names the joint " + numbers[i]);
          }
          int slot = i / 4 * perVertex + 4 * set + i % 4;
          joints[slot] = (int) numbers[i];
          weights[slot] = shares[i];
          jointCount = Math.max(jointCount, joints[slot] + 1);
        }
      }
    }
    for (int first = 0; first < weights.length; first += perVertex) {
      normalise(weights, first, first + perVertex);
    }
    return new JointWeights(perVertex, joints, weights, jointCount);
  }

  /** A vertex with no weight at all follows the first joint. */
  private static void normalise(float[] weights, int first, int end) {
    double sum = 0;
    for (int i = first; i < end; i++) {
      sum += weights[i];
    }
    for (int i = first; i < end; i++) {
      weights[i] = sum > 0 ? (float) (weights[i] / sum) : i == first ? 1 : 0;
    }
  }
}
