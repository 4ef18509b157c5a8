package dev.diorama.assets.assimp;

import dev.diorama.assets.column.Ids;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.lwjgl.assimp.AINode;

/**
 * A node as its file has it. Assimp spreads an FBX node's pivots and pre-rotation over a chain of
 * nodes, which this gathers again. Its own way to leave them out moves animated nodes wrongly.
 *
 * @param parent its place in the list of all, or -1
 * @param chain what makes up its transform, outermost first. Clips name these links.
 * @param geometric FBX's transform of the mesh alone, which children do not inherit
 */
record SourceNode(
    String name, int parent, List<ChainLink> chain, Matrix4x3dc geometric, Ids meshes) {
  private static final String HELPER = "_$AssimpFbx$_";

  record ChainLink(String name, Matrix4x3dc rest) {
    boolean isPivot() {
      return name.contains(HELPER) && name.endsWith("Pivot");
    }
  }

  private record Pending(AINode node, int parent) {}

  /** These nodes and all under them, each before its children. */
  static List<SourceNode> all(List<AINode> tops) {
    List<SourceNode> all = new ArrayList<>();
    Deque<Pending> pending = new ArrayDeque<>();
    tops.forEach(top -> pending.addLast(new Pending(top, -1)));
    while (!pending.isEmpty()) {
      Pending next = pending.removeFirst();
      AINode node = next.node();
      String name = AssimpValues.text(node.mName());
      int parent = next.parent();
      // Such a link undoes the geometric transform for the children.
      if (!(name.contains(HELPER + "Geometric") && name.endsWith("Inverse"))) {
        List<ChainLink> chain = new ArrayList<>();
        Matrix4x3d geometric = new Matrix4x3d();
        for (;
            name.contains(HELPER) && node.mNumChildren() == 1;
            name = AssimpValues.text(node.mName())) {
          Matrix4x3d matrix = AssimpValues.matrix(node.mTransformation());
          if (name.contains(HELPER + "Geometric")) {
            geometric.mul(matrix);
          } else {
            chain.add(new ChainLink(name, matrix));
          }
          node = children(node).getFirst();
        }
        chain.add(new ChainLink(name, AssimpValues.matrix(node.mTransformation())));
        IntBuffer meshes = node.mMeshes();
        all.add(
            new SourceNode(
                name,
                parent,
                chain,
                geometric,
                meshes == null
                    ? Ids.EMPTY
                    : Ids.of(IntStream.range(0, meshes.limit()).map(meshes::get))));
        parent = all.size() - 1;
      }
      for (AINode child : children(node).reversed()) {
        pending.addFirst(new Pending(child, parent));
      }
    }
    return all;
  }

  static List<AINode> children(AINode node) {
    return AssimpValues.list(node.mChildren(), AINode::create);
  }

  /** Its transform, where each link is as this function says. */
  Matrix4x3d local(Function<ChainLink, Matrix4x3dc> pose) {
    Matrix4x3d local = new Matrix4x3d();
    chain.forEach(link -> local.mul(pose.apply(link)));
    return local;
  }
}
