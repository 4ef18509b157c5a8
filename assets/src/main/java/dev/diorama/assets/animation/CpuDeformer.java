package dev.diorama.assets.animation;

import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/**
 * Morphing and linear blend skinning on the CPU, for exports. It gives what the renderer's compute
 * shader gives, but in double precision.
 */
public final class CpuDeformer {
  private final Deformation deformation;
  private final float[] morphWeights;
  private final Map<Integer, Matrix4x3d> palette;

  /**
   * Deforms by these morph weights, of which missing ones are zero, and these joint matrices.
   *
   * @param palette a matrix for each joint that has any weight; empty to leave out skinning
   */
  public CpuDeformer(
      Deformation deformation, float[] morphWeights, Map<Integer, Matrix4x3d> palette) {
    this.deformation = deformation;
    this.morphWeights = morphWeights;
    this.palette = palette;
  }

  /** The attributes of the deformation's own shape, with new positions, normals and tangents. */
  public Map<String, Accessor> apply(Shape shape) {
    float[] positions = shape.positions();
    float[] normals = shape.attribute("NORMAL", 3);
    float[] tangents = shape.attribute("TANGENT", 4);
    Matrix4x3d skin = new Matrix4x3d();
    Matrix3d cofactors = new Matrix3d();
    Vector3d vector = new Vector3d();
    for (int vertex = 0; vertex < deformation.vertexCount(); vertex++) {
      blend(vertex, skin);
      int handedness = skin.determinant() < 0 ? -1 : 1;
      store(
          skin.transformPosition(morphed(positions, 3, 0, vertex, vector)), positions, 3 * vertex);
      if (normals != null) {
        skin.cofactor3x3(cofactors).transform(morphed(normals, 3, 1, vertex, vector));
        store(unit(vector.mul(handedness)), normals, 3 * vertex);
      }
      if (tangents != null) {
        store(
            unit(skin.transformDirection(morphed(tangents, 4, 2, vertex, vector))),
            tangents,
            4 * vertex);
        tangents[4 * vertex + 3] *= handedness;
      }
    }
    Map<String, Accessor> attributes = new HashMap<>(shape.attributes());
    attributes.put(Shape.POSITION, AccessorFactory.floats(ElementType.VEC3, positions));
    if (normals != null) {
      attributes.put("NORMAL", AccessorFactory.floats(ElementType.VEC3, normals));
    }
    if (tangents != null) {
      attributes.put("TANGENT", AccessorFactory.floats(ElementType.VEC4, tangents));
    }
    return Map.copyOf(attributes);
  }

  private void blend(int vertex, Matrix4x3d dest) {
    JointWeights influences = deformation.influences();
    int count = influences.perVertex();
    if (palette.isEmpty() || count == 0) {
      return;
    }
    dest.zero();
    for (int slot = vertex * count; slot < (vertex + 1) * count; slot++) {
      float weight = influences.weights()[slot];
      if (weight > 0) {
        dest.fma(Objects.requireNonNull(palette.get(influences.joints()[slot])), weight);
      }
    }
  }

  private Vector3d morphed(float[] values, int width, int stream, int vertex, Vector3d dest) {
    dest.set(values[width * vertex], values[width * vertex + 1], values[width * vertex + 2]);
    MorphTargets morphs = deformation.morphs();
    int targets = stream < morphs.streams() ? Math.min(morphs.count(), morphWeights.length) : 0;
    float[] offsets = morphs.offsets();
    for (int target = 0; target < targets; target++) {
      int at = 3 * ((target * morphs.streams() + stream) * deformation.vertexCount() + vertex);
      double weight = morphWeights[target];
      dest.add(weight * offsets[at], weight * offsets[at + 1], weight * offsets[at + 2]);
    }
    return dest;
  }

  private static Vector3d unit(Vector3d direction) {
    return direction.lengthSquared() > 0 ? direction.normalize() : direction;
  }

  private static void store(Vector3d vector, float[] values, int at) {
    values[at] = (float) vector.x;
    values[at + 1] = (float) vector.y;
    values[at + 2] = (float) vector.z;
  }
}
