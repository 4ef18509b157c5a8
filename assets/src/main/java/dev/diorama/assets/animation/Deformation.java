package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Primitive;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** The skinning and morphing data of one primitive: its joint weights and its morph targets. */
public final class Deformation {
  /** The most joint weights of one primitive, and the most numbers in its morph targets. */
  static final int MAX_NUMBERS = 1 << 27;

  private final int vertexCount;
  private final JointWeights influences;
  private final MorphTargets morphs;
  private final Bounds box;

  /** For each joint, the box around the vertices that it moves. */
  private final Bounds[] jointBoxes;

  /** Refuses a primitive that contradicts itself. Its references must have been checked. */
  public Deformation(JsonCursor primitive, IntFunction<Accessor> accessors) {
    float[] positions = Primitive.of(primitive, accessors).shape().positions();
    vertexCount = positions.length / 3;
    influences = JointWeights.of(primitive.get("attributes"), vertexCount, accessors);
    morphs = MorphTargets.of(primitive.get("targets"), vertexCount, accessors);
    box = Bounds.of(positions);
    jointBoxes = new Bounds[influences.jointCount()];
    Arrays.fill(jointBoxes, Bounds.EMPTY);
    Vector3f point = new Vector3f();
    for (int slot = 0; slot < influences.joints().length; slot++) {
      if (influences.weights()[slot] > 0) {
        int at = slot / influences.perVertex() * 3;
        point.set(positions[at], positions[at + 1], positions[at + 2]);
        int joint = influences.joints()[slot];
        jointBoxes[joint] = jointBoxes[joint].union(Bounds.of(new Vector3d(point)));
      }
    }
  }

  public int vertexCount() {
    return vertexCount;
  }

  public JointWeights influences() {
    return influences;
  }

  public MorphTargets morphs() {
    return morphs;
  }

  /** Whether joints move it in this pose, which must then have all that it names. */
  public boolean isSkinnedIn(MeshPose pose) {
    return pose.jointCount() > 0 && influences.perVertex() > 0;
  }

  /**
   * A conservative box around every vertex in a pose. It need not visit them: a skinned vertex is a
   * weighted average of points that lie in its joints' transformed boxes.
   */
  public Bounds bounds(MeshPose pose) {
    Bounds offsetBounds = morphs.offsetBounds(pose.weights());
    if (!isSkinnedIn(pose)) {
      return widened(box, offsetBounds);
    }
    var min = new Vector3d(Double.POSITIVE_INFINITY);
    var max = new Vector3d(Double.NEGATIVE_INFINITY);
    var low = new Vector3d();
    var high = new Vector3d();
    var matrix = new Matrix4x3d();
    for (int joint = 0; joint < jointBoxes.length; joint++) {
      Bounds own = widened(jointBoxes[joint], offsetBounds);
      if (!own.isEmpty()) {
        matrix
            .set(pose.joints(), 12 * joint)
            .transformAab(
                own.minX(), own.minY(), own.minZ(), own.maxX(), own.maxY(), own.maxZ(), low, high);
        if (low.isFinite() && high.isFinite()) {
          min.min(low);
          max.max(high);
        }
      }
    }
    return Bounds.between(min, max);
  }

  private static Bounds widened(Bounds box, Bounds by) {
    return new Bounds(
        box.minX() + by.minX(),
        box.minY() + by.minY(),
        box.minZ() + by.minZ(),
        box.maxX() + by.maxX(),
        box.maxY() + by.maxY(),
        box.maxZ() + by.maxZ());
  }
}
