package dev.diorama.assets.web;

import dev.diorama.assets.column.IntList;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Vertex welding, and vertex cache and fetch optimisation, through meshoptimizer. */
final class VertexOptimizer {
  private VertexOptimizer() {}

  /** For each vertex, the first that equals it in all these attributes. */
  static int[] weld(List<QuantizedAccessor> attributes, int count) {
    // The library takes only so many bytes of a vertex, and morph targets can make it any size. So
    // each attribute in turn splits the sets of vertices that were equal until then.
    int[] sets = new int[count];
    for (QuantizedAccessor attribute : attributes) {
      int stride = attribute.stride();
      ByteBuffer own = attribute.bytes().buffer();
      try (Arena arena = Arena.ofConfined()) {
        ByteBuffer keys = arena.allocate((4L + stride) * count, 4).asByteBuffer();
        for (int vertex = 0; vertex < count; vertex++) {
          keys.putInt(vertex * (4 + stride), sets[vertex]);
          if (vertex < attribute.data().count()) {
            keys.put(vertex * (4 + stride) + 4, own, vertex * stride, stride);
          }
        }
        IntBuffer split = ints(arena.allocate(ValueLayout.JAVA_INT, count));
        MeshOptimizer.meshopt_generateVertexRemap(split, null, count, keys, count, 4L + stride);
        split.get(0, sets);
      }
    }
    int[] firsts = new int[count];
    for (int vertex = count - 1; vertex >= 0; vertex--) {
      firsts[sets[vertex]] = vertex;
    }
    Arrays.setAll(sets, vertex -> firsts[sets[vertex]]);
    return sets;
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

  /** Renumbers the lists' vertices as they come, and returns the old number of each. */
  static int[] optimizeVertexFetch(Collection<int[]> lists, int vertices) {
    int[] numbers = new int[vertices];
    Arrays.fill(numbers, -1);
    IntList order = new IntList();
    for (int[] list : lists) {
      for (int i = 0; i < list.length; i++) {
        if (numbers[list[i]] < 0) {
          numbers[list[i]] = order.size();
          order.add(list[i]);
        }
        list[i] = numbers[list[i]];
      }
    }
    return order.toArray();
  }

  private static IntBuffer ints(MemorySegment memory) {
    return memory.asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
  }
}
