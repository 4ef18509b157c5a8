package dev.diorama.assets.web;

import dev.diorama.assets.mesh.Welding;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Vertex welding and vertex cache optimisation, through meshoptimizer. */
final class VertexOptimizer {
  private VertexOptimizer() {}

  /** For each vertex, the first that equals it in all these attributes. */
  static int[] weld(List<QuantizedAccessor> attributes, int count) {
    return Welding.firstEqual(
        attributes.stream()
            .map(each -> new Welding.VertexStream(each.bytes(), each.stride()))
            .toList(),
        count);
  }

  /** The triangles in an order in which each shares most with the last. */
  static int[] optimizeVertexCache(int[] triangles, int vertices) {
    // The library's time grows with the vertices, of which these triangles may use few.
    int[] local = triangles.clone();
    int[] used =
        vertices > triangles.length ? Arrays.stream(local).sorted().distinct().toArray() : null;
    if (used != null) {
      Arrays.setAll(local, i -> Arrays.binarySearch(used, triangles[i]));
    }
    try (Arena arena = Arena.ofConfined()) {
      IntBuffer indices = ints(arena.allocateFrom(ValueLayout.JAVA_INT, local));
      MeshOptimizer.meshopt_optimizeVertexCacheStrip(
          indices, indices, used == null ? vertices : used.length);
      indices.get(0, local);
    }
    if (used != null) {
      Arrays.setAll(local, i -> used[local[i]]);
    }
    return local;
  }

  private static IntBuffer ints(MemorySegment memory) {
    return memory.asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
  }
}
