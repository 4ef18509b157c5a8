package dev.diorama.assets.assimp;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIVertexWeight;

/** The joints of one mesh, gathered from all its parts, since a glTF node has one skin. */
final class SkinConverter {
  /** What engines and browsers blend. The strongest are kept. */
  static final int INFLUENCES = 4;

  /** For each vertex, {@link #INFLUENCES} joints and their weights. */
  @SuppressWarnings("ArrayRecordComponent")
  record Influences(float[] joints, float[] weights) {}

  private final ConvertedTree tree;

  /** By node, its place among the joints. */
  private final Map<Integer, Integer> joints = new LinkedHashMap<>();

  private final List<Matrix4x3dc> inverseBinds = new ArrayList<>();
  private boolean hasUnweightedVertices;

  /** {@code toModel} is what the vertices are transformed by. */
  SkinConverter(List<AIMesh> parts, ConvertedTree tree, Matrix4x3dc toModel) {
    this.tree = tree;
    Matrix4x3d toFile = toModel.invert(new Matrix4x3d());
    for (AIMesh part : parts) {
      for (AIBone bone : AssimpValues.list(part.mBones(), AIBone::create)) {
        int node = tree.find(AssimpValues.text(bone.mName()));
        if (node >= 0 && joints.putIfAbsent(node, joints.size()) == null) {
          Matrix4x3d offset = AssimpValues.matrix(bone.mOffsetMatrix());
          // Assimp gives zeros for a Collada skin without a bind shape, so use the rest pose.
          inverseBinds.add(
              new Matrix4x3d(tree.basis(node))
                  .mul(offset.determinant() == 0 ? tree.restInFile(node).invert() : offset)
                  .mul(toFile));
        }
      }
    }
    if (joints.size() >= 0xffff) {
      throw new Refusal(
          "a mesh of it has %,d bones, and the limit is 65,534.".formatted(joints.size()));
    }
  }

  boolean isEmpty() {
    return joints.isEmpty();
  }

  /** A vertex that no bone moves follows the mesh's own node, which is then the last joint. */
  Influences influences(AIMesh part) {
    float[] numbers = new float[INFLUENCES * part.mNumVertices()];
    float[] weights = new float[numbers.length];
    for (AIBone bone : AssimpValues.list(part.mBones(), AIBone::create)) {
      Integer joint = joints.get(tree.find(AssimpValues.text(bone.mName())));
      if (joint != null && bone.mNumWeights() > 0) {
        for (AIVertexWeight each : bone.mWeights()) {
          insert(
              numbers,
              weights,
              Math.multiplyExact(INFLUENCES, each.mVertexId()),
              joint,
              AssimpValues.finite(each.mWeight()));
        }
      }
    }
    for (int first = 0; first < weights.length; first += INFLUENCES) {
      if (weights[first] == 0) {
        hasUnweightedVertices = true;
        insert(numbers, weights, first, joints.size(), 1);
      }
      double sum = 0;
      for (int i = first; i < first + INFLUENCES; i++) {
        sum += weights[i];
      }
      for (int i = first; i < first + INFLUENCES; i++) {
        weights[i] = (float) (weights[i] / sum);
      }
    }
    return new Influences(numbers, weights);
  }

  /** Keeps a vertex's weights in falling order. */
  private static void insert(float[] numbers, float[] weights, int first, int joint, float weight) {
    for (int at = first; at < first + INFLUENCES; at++) {
      if (weights[at] > 0 && numbers[at] == joint) {
        return;
      }
    }
    for (int at = first + INFLUENCES - 1; at >= first && weight > weights[at]; at--) {
      if (at + 1 < first + INFLUENCES) {
        numbers[at + 1] = numbers[at];
        weights[at + 1] = weights[at];
      }
      numbers[at] = joint;
      weights[at] = weight;
    }
  }

  /** Adds the skin for a node that has this mesh, and returns its id. */
  int addTo(ModelEditor model, int node) {
    List<Integer> nodes = new ArrayList<>(joints.keySet());
    List<Matrix4x3dc> matrices = new ArrayList<>(inverseBinds);
    if (hasUnweightedVertices) {
      nodes.add(node);
      matrices.add(new Matrix4x3d());
    }
    float[] numbers = new float[16 * matrices.size()];
    for (int i = 0; i < matrices.size(); i++) {
      (matrices.get(i).isFinite() ? matrices.get(i) : new Matrix4x3d()).get4x4(numbers, 16 * i);
    }
    return model.add(
        Kind.SKIN,
        JsonObject.EMPTY
            .with("joints", Json.array(nodes.stream().map(joint -> Json.of((long) joint))))
            .with(
                "inverseBindMatrices",
                new ShapeWriter(model).data(AccessorFactory.floats(ElementType.MAT4, numbers))));
  }
}
