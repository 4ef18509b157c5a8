package dev.diorama.assets.mesh;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.nmeshopt_generateVertexRemap;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.lwjgl.system.MemoryUtil;

/**
 * Some triangles of a geometry, with only the vertices that they use.
 *
 * @param sources for each of its vertices, the one of the whole that it is
 */
@SuppressWarnings("ArrayRecordComponent")
record MeshPart(Geometry geometry, int[] sources) {
  /** Along each axis of the grid by which triangles are sorted. */
  private static final int CELLS = 128;

  /** Its cost depends on the part's size alone, however large the whole is. */
  static MeshPart of(Geometry whole, int[] indices) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment remap = arena.allocate(JAVA_INT, indices.length);
      // Each index is treated as a four-byte vertex, so the remap table renumbers them densely.
      long count =
          nmeshopt_generateVertexRemap(
              remap.address(),
              MemoryUtil.NULL,
              indices.length,
              arena.allocateFrom(JAVA_INT, indices).address(),
              indices.length,
              Integer.BYTES);
      int[] own = remap.toArray(JAVA_INT);
      int[] sources = new int[(int) count];
      for (int i = 0; i < own.length; i++) {
        sources[own[i]] = indices[i];
      }
      return new MeshPart(whole.gathered(sources, own), sources);
    }
  }

  /** A geometry's indices, cut into runs of neighbouring triangles along a Morton curve. */
  static List<int[]> cut(Geometry whole, int trianglesEach) {
    // A counting sort by the cell of each triangle's first corner. The library's sort is exact, and
    // takes ten times as long.
    int[] cells = mortonCells(whole);
    int[] indices = whole.indices();
    int[] next = new int[CELLS * CELLS * CELLS + 1];
    for (int i = 0; i < indices.length; i += 3) {
      next[cells[indices[i]] + 1]++;
    }
    for (int cell = 1; cell < next.length; cell++) {
      next[cell] += next[cell - 1];
    }
    int triangles = indices.length / 3;
    int[][] runs = new int[Math.ceilDiv(triangles, trianglesEach)][];
    Arrays.setAll(
        runs, run -> new int[3 * Math.min(trianglesEach, triangles - run * trianglesEach)]);
    for (int i = 0; i < indices.length; i += 3) {
      int rank = next[cells[indices[i]]]++;
      System.arraycopy(indices, i, runs[rank / trianglesEach], 3 * (rank % trianglesEach), 3);
    }
    return List.of(runs);
  }

  /**
   * One of its levels, renumbered to the vertices of the whole. {@code error} is the part's own,
   * which is added to the level's.
   */
  Lod inWhole(Lod level, float error) {
    return new Lod(
        Arrays.stream(level.indices()).map(vertex -> sources[vertex]).toArray(),
        error + level.error());
  }

  private static int[] mortonCells(Geometry geometry) {
    Bounds box = Bounds.of(geometry.positions());
    double scale = CELLS / box.longestSide();
    Vector3d min = box.min();
    // A cell's coordinate with two zeros after each bit, so that those of three axes interleave.
    int[] spread =
        IntStream.range(0, CELLS).map(step -> Integer.expand(step, 0x49249249)).toArray();
    int[] cells = new int[geometry.vertexCount()];
    for (int vertex = 0; vertex < cells.length; vertex++) {
      for (int axis = 0; axis < 3; axis++) {
        long cell = (long) ((geometry.positions()[3 * vertex + axis] - min.get(axis)) * scale);
        cells[vertex] |= spread[Math.clamp(cell, 0, CELLS - 1)] << axis;
      }
    }
    return cells;
  }
}
