package dev.diorama.editor.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.joml.Matrix4x3f;

/** The scene as a scatter sees it: from its root, and without its own instances. */
final class Surroundings {
  private final World world;
  private final int root;
  private final Matrix4x3f toRoot;
  private final Map<Integer, List<Geometry>> triangles = new HashMap<>();

  Surroundings(World world, int root) {
    this.world = world;
    this.root = root;
    this.toRoot = world.matrix(root, new Matrix4x3f()).invert();
  }

  /**
   * Visits the mesh of each of these nodes and of those under them, hidden or not, with its place.
   */
  void forEachMesh(Ids nodes, BiConsumer<Integer, Matrix4x3f> action) {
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
                Matrix4x3f matrix = world.matrix(node, new Matrix4x3f());
                action.accept(document.nodes().mesh(node), toRoot.mul(matrix, matrix));
              }
              return true;
            });
  }

  Bounds bounds(int mesh) {
    return world.meshBounds(mesh);
  }

  List<Geometry> triangles(int mesh) {
    return triangles.computeIfAbsent(
        mesh,
        _ ->
            world.document().model().mesh(mesh).stream()
                .filter(primitive -> primitive.shape().triangleCount() > 0)
                .map(primitive -> primitive.shape().decode())
                .toList());
  }
}
