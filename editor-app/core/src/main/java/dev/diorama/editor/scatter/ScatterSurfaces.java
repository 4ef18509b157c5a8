package dev.diorama.editor.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.MeshBvh;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.function.BiConsumer;
import org.joml.Matrix4x3d;

/** The scene as a scatter sees it: from its root, and without its own instances. */
final class ScatterSurfaces {
  private final World world;
  private final int root;
  private final Matrix4x3d toRoot;

  ScatterSurfaces(World world, int root) {
    this.world = world;
    this.root = root;
    this.toRoot = world.matrix(root, new Matrix4x3d()).invert();
  }

  /**
   * Visits the mesh of each of these nodes and of those under them, hidden or not, with its place.
   */
  void forEachMesh(Ids nodes, BiConsumer<Integer, Matrix4x3d> action) {
    Document document = world.document();
    BitSet seen = new BitSet();
    document
        .nodes()
        .descend(
            nodes,
            node -> {
              if (node == root
                  || seen.get(node)
                  || !world.isPresent(node)
                  || document.nodes().parent(document.whole(node)) == root) {
                return false;
              }
              seen.set(node);
              if (document.nodes().mesh(node) >= 0) {
                Matrix4x3d matrix = world.matrix(node, new Matrix4x3d());
                action.accept(document.nodes().mesh(node), toRoot.mul(matrix, matrix));
              }
              return true;
            });
  }

  Bounds bounds(int mesh) {
    return world.meshBounds(mesh);
  }

  MeshBvh solid(int mesh) {
    return world.solid(mesh);
  }
}
