package dev.diorama.assets.mesh;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** A k-d split: cuts points into cells of equal count, always across the longest side. */
public final class SpatialPartition {
  private final float[] points;
  private final int[] order;
  private final long[] keys;
  private final SplittableRandom pivots = new SplittableRandom(0);

  private SpatialPartition(int count, IntFunction<Vector3dc> places) {
    points = new float[3 * count];
    order = IntStream.range(0, count).toArray();
    keys = new long[count];
    // Measured from one of them, floats tell neighbours apart however far they are from the origin.
    Vector3d first = count == 0 ? new Vector3d() : new Vector3d(places.apply(0));
    for (int i = 0; i < count; i++) {
      Vector3dc place = places.apply(i);
      for (int axis = 0; axis < 3; axis++) {
        points[3 * i + axis] = (float) (place.get(axis) - first.get(axis));
      }
    }
  }

  /**
   * The numbers below {@code count} in so many cells, or fewer if some would be empty. Within a
   * cell, and from one to the next, neighbours are near each other.
   */
  public static List<int[]> cut(int count, IntFunction<Vector3dc> places, int wanted) {
    SpatialPartition cells = new SpatialPartition(count, places);
    int parts = Math.clamp(wanted, 1, Math.max(count, 1));
    int[] borders = new int[parts + 1];
    Arrays.setAll(borders, part -> (int) ((long) part * count / parts));
    cells.split(borders, 0, parts, -1);
    return IntStream.range(0, parts)
        .mapToObj(part -> Arrays.copyOfRange(cells.order, borders[part], borders[part + 1]))
        .toList();
  }

  /** {@code lastAxis} is the one across which these points were cut from the others, or -1. */
  private void split(int[] borders, int first, int end, int lastAxis) {
    int from = borders[first];
    int to = borders[end];
    if (end - first == 1) {
      if (lastAxis >= 0) {
        // Points with one Morton code stay in this order.
        Arrays.sort(keys, from, to);
        readOrder(from, to);
      }
      sortByMortonCode(from, to);
      return;
    }
    int axis = longestSide(from, to);
    int middle = (first + end) >>> 1;
    if (axis != lastAxis) {
      writeKeys(from, to, axis);
    }
    select(from, to, borders[middle]);
    readOrder(from, to);
    split(borders, first, middle, axis);
    split(borders, middle, end, axis);
  }

  /** Along a Morton curve. */
  private void sortByMortonCode(int from, int to) {
    int[] cell = Arrays.copyOfRange(order, from, to);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment places = arena.allocate(ValueLayout.JAVA_FLOAT, 3L * cell.length);
      for (int i = 0; i < cell.length; i++) {
        MemorySegment.copy(
            points, 3 * cell[i], places, ValueLayout.JAVA_FLOAT, 3L * i * Float.BYTES, 3);
      }
      MemorySegment remap = arena.allocate(ValueLayout.JAVA_INT, cell.length);
      MeshOptimizer.nmeshopt_spatialSortRemap(
          remap.address(), places.address(), cell.length, 3 * Float.BYTES);
      int[] ranks = remap.toArray(ValueLayout.JAVA_INT);
      for (int i = 0; i < cell.length; i++) {
        order[from + ranks[i]] = cell[i];
      }
    }
  }

  private int longestSide(int from, int to) {
    Vector3d min = new Vector3d(Float.MAX_VALUE);
    Vector3d max = new Vector3d(-Float.MAX_VALUE);
    Vector3d point = new Vector3d();
    for (int i = from; i < to; i++) {
      point.set(points[3 * order[i]], points[3 * order[i] + 1], points[3 * order[i] + 2]);
      min.min(point);
      max.max(point);
    }
    return max.sub(min).maxComponent();
  }

  private void writeKeys(int from, int to, int axis) {
    for (int i = from; i < to; i++) {
      int bits = Float.floatToIntBits(points[3 * order[i] + axis]);
      // With all but the sign of a negative one flipped, floats sort as their bits do.
      keys[i] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32 | order[i];
    }
  }

  /** Quickselect: leaves the keys before {@code nth} smaller than those from it on. */
  private void select(int from, int to, int nth) {
    int low = from;
    int high = to;
    while (low < nth) {
      // No two keys are equal, so the result does not depend on the pivots.
      swap(low + pivots.nextInt(high - low), high - 1);
      long pivot = keys[high - 1];
      int smaller = low;
      // Lomuto's partition, without a branch, which would be mispredicted half the time.
      for (int i = low; i < high - 1; i++) {
        long key = keys[i];
        swap(i, smaller);
        smaller += key < pivot ? 1 : 0;
      }
      swap(smaller, high - 1);
      if (smaller < nth) {
        low = smaller + 1;
      } else if (smaller > nth) {
        high = smaller;
      } else {
        return;
      }
    }
  }

  private void swap(int a, int b) {
    long key = keys[a];
    keys[a] = keys[b];
    keys[b] = key;
  }

  private void readOrder(int from, int to) {
    for (int i = from; i < to; i++) {
      order[i] = (int) keys[i];
    }
  }
}
