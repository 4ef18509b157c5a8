package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.IntList;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;
import org.lwjgl.util.meshoptimizer.MeshoptStream;

/** Vertex welding, through meshoptimizer. */
public final class Welding {
  /** An attribute's bytes. Vertices past their end have zeros. */
  public record VertexStream(Blob bytes, int stride) {}

  private Welding() {}

  /** For each vertex, the first that equals it in all these attributes. */
  public static int[] firstEqual(List<VertexStream> attributes, int count) {
    // The library takes only so many bytes of a vertex, and morph targets can make it any size. So
    // each attribute in turn splits the sets of vertices that were equal until then.
    int[] sets = new int[count];
    try (Arena arena = Arena.ofConfined();
        MemoryStack stack = MemoryStack.stackPush()) {
      int widest = attributes.stream().mapToInt(VertexStream::stride).max().orElse(0);
      MemorySegment own = arena.allocate((long) widest * count, 4);
      IntBuffer before = ints(arena, count);
      IntBuffer after = ints(arena, count);
      MeshoptStream.Buffer streams = MeshoptStream.calloc(2, stack);
      for (VertexStream attribute : attributes) {
        MemorySegment bytes = MemorySegment.ofBuffer(attribute.bytes().buffer());
        own.fill((byte) 0).copyFrom(bytes.asSlice(0, Math.min(bytes.byteSize(), own.byteSize())));
        streams
            .get(0)
            .set(MemoryUtil.memByteBuffer(before.put(0, sets)), Integer.BYTES, Integer.BYTES);
        streams.get(1).set(own.asByteBuffer(), attribute.stride(), attribute.stride());
        // This is the unchecked binding, since the checked one wants an index buffer.
        MeshOptimizer.nmeshopt_generateVertexRemapMulti(
            MemoryUtil.memAddress(after), MemoryUtil.NULL, count, count, streams.address(), 2);
        after.get(0, sets);
      }
    }
    int[] firsts = new int[count];
    for (int vertex = count - 1; vertex >= 0; vertex--) {
      firsts[sets[vertex]] = vertex;
    }
    Arrays.setAll(sets, vertex -> firsts[sets[vertex]]);
    return sets;
  }

  /**
   * Vertex fetch optimisation: renumbers the lists' vertices as they come, and returns the old
   * number of each.
   */
  public static int[] renumberByFirstUse(Collection<int[]> lists, int vertices) {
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

  private static IntBuffer ints(Arena arena, int count) {
    return arena
        .allocate(ValueLayout.JAVA_INT, count)
        .asByteBuffer()
        .order(ByteOrder.nativeOrder())
        .asIntBuffer();
  }
}
