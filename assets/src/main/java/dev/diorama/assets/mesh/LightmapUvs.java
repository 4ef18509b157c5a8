package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.IntList;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One primitive's lightmap UVs: for each corner of each triangle, two 16-bit numbers in sixteenths
 * of a texel. Whole texels are at texel centres. They are stored by corner and not by vertex, so
 * they fit the primitive however its vertices are split.
 */
public record LightmapUvs(Blob corners) {
  /** The steps of a coordinate in a texel. */
  public static final int STEPS = 16;

  /**
   * A primitive's vertices, split where a corner's UV differs: the vertex that each was, and its U
   * and V in steps.
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Split(int[] sources, int[] uvs, int[] indices) {}

  /** Each word has U in its lower half, and V in its upper. */
  public static LightmapUvs of(int[] packed) {
    return new LightmapUvs(Blob.ofInts(packed));
  }

  public int cornerCount() {
    return corners.size() / Integer.BYTES;
  }

  /** Splits the vertices of a list of triangles, which must have as many corners. */
  public Split split(int[] indices) {
    IntBuffer packed = corners.buffer().asIntBuffer();
    IntList sources = new IntList();
    IntList uvs = new IntList();
    // Each vertex's copies form a linked list, which starts at its newest.
    IntList earlier = new IntList();
    int[] last = new int[Arrays.stream(indices).max().orElse(0) + 1];
    Arrays.fill(last, -1);
    int[] split = new int[indices.length];
    for (int corner = 0; corner < indices.length; corner++) {
      int copy = last[indices[corner]];
      while (copy >= 0 && uvs.get(copy) != packed.get(corner)) {
        copy = earlier.get(copy);
      }
      if (copy < 0) {
        copy = sources.size();
        sources.add(indices[corner]);
        uvs.add(packed.get(corner));
        earlier.add(last[indices[corner]]);
        last[indices[corner]] = copy;
      }
      split[corner] = copy;
    }
    return new Split(
        sources.toArray(),
        IntStream.range(0, 2 * uvs.size())
            .map(i -> uvs.get(i / 2) >>> (i % 2 * 16) & 0xffff)
            .toArray(),
        split);
  }
}
