package dev.diorama.assets.assimp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;

/**
 * A file's nodes, and the spaces that they have in the model. A node's id is its place in the list.
 */
final class ConvertedTree {
  private final List<SourceNode> nodes;
  private final AxisConversion axes;
  private final Map<String, List<Integer>> byName = new HashMap<>();
  private final Map<Integer, Matrix4x3dc> cameraBases = new HashMap<>();
  private final Set<String> ambiguous = new TreeSet<>();

  ConvertedTree(AIScene scene, ImportRequest request) {
    AINode root = Objects.requireNonNull(scene.mRootNode());
    // The root is Assimp's own, unless it has the mesh.
    nodes = SourceNode.all(root.mNumMeshes() > 0 ? List.of(root) : SourceNode.children(root));
    boolean holdsOwnAxes = root.mNumMeshes() > 0 && request.format() == SourceFormat.COLLADA;
    // Only top nodes with geometry under them decide the axes: lights and cameras point any way.
    BitSet hasGeometry = new BitSet();
    for (int id = nodes.size() - 1; id >= 0; id--) {
      SourceNode node = nodes.get(id);
      hasGeometry.set(id, hasGeometry.get(id) || !node.meshes().isEmpty());
      if (hasGeometry.get(id) && node.parent() >= 0) {
        hasGeometry.set(node.parent());
      }
    }
    axes =
        AxisConversion.of(
            holdsOwnAxes ? new Matrix4x3d() : AxisConversion.world(scene, request),
            IntStream.range(0, nodes.size())
                .filter(id ->
                    nodes.get(id).parent() < 0 && (hasGeometry.get(id) || hasGeometry.isEmpty()))
                .mapToObj(nodes::get)
                .toList());
    for (int id = 0; id < nodes.size(); id++) {
      for (SourceNode.ChainLink link : nodes.get(id).chain()) {
        byName.computeIfAbsent(link.name(), _ -> new ArrayList<>()).add(id);
      }
    }
  }

  List<SourceNode> nodes() {
    return nodes;
  }

  /** The node that has a link of this name, or -1. */
  int find(String name) {
    List<Integer> found = byName.getOrDefault(name, List.of(-1));
    if (found.size() > 1) {
      ambiguous.add(nodes.get(found.getFirst()).name());
    }
    return found.getFirst();
  }

  /** The names that were looked for, and that several nodes have. */
  Set<String> ambiguous() {
    return ambiguous;
  }

  /** From a node's space in the file to its space in the model. */
  Matrix4x3dc basis(int node) {
    return node < 0 ? axes.world() : cameraBases.getOrDefault(node, axes.local());
  }

  /**
   * Turns a node's space so that these directions of the file become -Z and Y, as a glTF camera
   * needs. Its children stay where they are.
   */
  void aim(int node, Vector3dc forward, Vector3dc up) {
    Matrix4x3d basis =
        new Matrix4x3d().lookAlong(forward, up).scale(axes.local().getScale(new Vector3d()).x);
    if (basis.isFinite()) {
      cameraBases.put(node, basis);
    }
  }

  /** From a node's space to the world, both as the file has them. */
  Matrix4x3d restInFile(int node) {
    Matrix4x3d world = new Matrix4x3d();
    for (int above = node; above >= 0; above = nodes.get(above).parent()) {
      world = nodes.get(above).local(SourceNode.ChainLink::rest).mul(world);
    }
    return world;
  }

  /** A node's transform in the model, where each link is as this function says. */
  Matrix4x3d local(int node, Function<SourceNode.ChainLink, Matrix4x3dc> pose) {
    SourceNode source = nodes.get(node);
    return new Matrix4x3d(basis(source.parent()))
        .mul(source.local(pose))
        .mul(basis(node).invert(new Matrix4x3d()));
  }
}
