package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Geometry;
import java.util.List;
import java.util.SortedMap;
import org.joml.Matrix4x3f;

/**
 * A snapshot of what a GPU scene holds, from which another thread can build a BVH.
 *
 * @param meshes by their rows of the mesh table; only those that are placed
 * @param meshOfNode each node's row of that table
 * @param worlds twelve floats for each node
 */
@SuppressWarnings("ArrayRecordComponent")
public record SceneContents(
    SortedMap<Integer, PlacedMesh> meshes, int[] meshOfNode, float[] worlds) {
  /** Its primitives are the rows of the primitive table from {@code firstPrimitive}. */
  public record PlacedMesh(
      int firstPrimitive, List<StoredPrimitive> primitives, boolean deformed) {}

  /** Ranges of the vertex and the index buffer. Points and lines have no triangles. */
  public record StoredPrimitive(
      String contentKey,
      int firstVertex,
      int vertices,
      int firstIndex,
      int triangles,
      Material material) {
    static StoredPrimitive of(GeometryStore.Allocation stored, Material material) {
      return new StoredPrimitive(
          stored.contentKey(),
          stored.vertices().first(),
          stored.vertices().count(),
          stored.indices().first(),
          stored.topology() == Geometry.Topology.TRIANGLES ? stored.indices().count() / 3 : 0,
          material);
    }
  }

  /** As of the last flush. */
  public static SceneContents of(GpuScene scene) {
    int count = scene.instances().count();
    SceneContents contents =
        new SceneContents(scene.meshes().placed(), new int[count], new float[12 * count]);
    scene.instances().copyTo(contents.meshOfNode, contents.worlds);
    return contents;
  }

  public Matrix4x3f world(int node, Matrix4x3f dest) {
    return dest.set(worlds, 12 * node);
  }
}
