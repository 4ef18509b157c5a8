package dev.diorama.assets.mesh;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyErrorAbsolute;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyLockBorder;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyPermissive;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyVertex_Lock;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyVertex_Protect;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.nmeshopt_generatePositionRemap;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.nmeshopt_simplifyWithAttributes;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * LOD generation: simplifies a geometry with meshoptimizer, each level for twice the error of the
 * last.
 */
public final class Simplifier {
  /** Fewer triangles than a box's are not worth another draw. */
  private static final int MIN_TRIANGLES = 12;

  /** Flat shading splits every vertex, and only the permissive option collapses those. */
  private static final int OPTIONS = meshopt_SimplifyPermissive | meshopt_SimplifyErrorAbsolute;

  /**
   * A level whose error is at least this share of the mesh's size is drawn only a few pixels wide,
   * so it need keep neither seams nor borders.
   */
  private static final float COARSE_ERROR = 1f / 8;

  private static final float NORMAL_WEIGHT = 0.25f;
  private static final float UV_WEIGHT = 1f;
  private static final float COLOUR_WEIGHT = 1;

  /**
   * A wider gap between the values of coincident vertices is always a seam: another colour, or
   * another UV island.
   */
  private static final float MAX_SMOOTH_GAP = 0.03f;

  /** A narrower gap is never a seam, since it is less than a texel of any palette. */
  private static final float MIN_SEAM_GAP = 1e-4f;

  /** A level must have no more than this share of the last one's triangles. */
  private static final double MAX_TRIANGLE_RATIO = 0.8;

  /**
   * The least share of the surface area that a level keeps. Each leaf of a tree can be removed with
   * little error, so error alone would remove them all.
   */
  private static final double MIN_AREA_RATIO = 0.5;

  /**
   * A level's least error, as a share of the mean edge, so that triangles large enough to see are
   * all drawn.
   */
  private static final double MIN_ERROR = 1.0 / 32;

  /**
   * A larger geometry is first simplified in parts, which run on all cores and fit their caches.
   */
  private static final int MAX_WHOLE_TRIANGLES = 500_000;

  private static final int PART_TRIANGLES = 1 << 14;

  /**
   * A part's triangle count is divided by this, as far as {@link #MAX_PART_ERROR} mean edges of
   * error allow.
   */
  private static final int PART_REDUCTION = 8;

  private static final float MAX_PART_ERROR = 2;

  @SuppressWarnings("ArrayRecordComponent")
  private record AttributeStream(float[] values, int width, float weight) {}

  private final Geometry geometry;
  private final Arena arena;
  private final Vector3f min = new Vector3f(Float.MAX_VALUE);
  private final Vector3f max = new Vector3f(-Float.MAX_VALUE);
  private final List<AttributeStream> streams = new ArrayList<>();
  private final int width;
  private final MemorySegment positions;
  private final MemorySegment attributes;
  private final MemorySegment weights;
  private final MemorySegment cornerLocks;
  private final MemorySegment cornerAndSeamLocks;
  private final MemorySegment indices;

  private Simplifier(Geometry geometry, Arena arena) {
    this.geometry = geometry;
    this.arena = arena;
    Vector3f point = new Vector3f();
    for (int vertex : geometry.indices()) {
      min.min(geometry.position(vertex, point));
      max.max(point);
    }
    addAttribute(geometry.normals(), 3, NORMAL_WEIGHT);
    addAttribute(geometry.uv0(), 2, UV_WEIGHT);
    addAttribute(geometry.uv1(), 2, UV_WEIGHT);
    addAttribute(geometry.colors(), 4, COLOUR_WEIGHT);
    width = streams.stream().mapToInt(AttributeStream::width).sum();
    positions = arena.allocateFrom(JAVA_FLOAT, geometry.positions());
    attributes = arena.allocate(JAVA_FLOAT, (long) width * geometry.vertexCount());
    weights = arena.allocate(JAVA_FLOAT, width);
    byte[] flags = lockCorners();
    cornerLocks = arena.allocateFrom(JAVA_BYTE, flags);
    protectSeams(flags, geometry.uv0(), 2);
    protectSeams(flags, geometry.colors(), 4);
    protectSeams(flags, geometry.lightmapUvs(), 2);
    cornerAndSeamLocks = arena.allocateFrom(JAVA_BYTE, flags);
    indices = arena.allocate(JAVA_INT, geometry.indices().length);
    interleave();
  }

  /** Whether {@link #levelsOf} can find any. */
  public static boolean suits(Geometry geometry) {
    return geometry.topology() == Geometry.Topology.TRIANGLES
        && geometry.indices().length > 3 * MIN_TRIANGLES;
  }

  /** From the finest, without the original. */
  static List<Lod> levelsOf(Geometry geometry) {
    if (!suits(geometry)) {
      return List.of();
    }
    return geometry.indices().length > 3 * MAX_WHOLE_TRIANGLES
        ? levelsByParts(geometry, PART_TRIANGLES)
        : withSimplifier(geometry, Simplifier::levels);
  }

  /**
   * The parts keep their borders, so together they are the first level. The others are made from
   * that.
   */
  static List<Lod> levelsByParts(Geometry geometry, int partTriangles) {
    List<int[]> runs = MeshPart.cut(geometry, partTriangles);
    double edge =
        meanEdge(
            geometry,
            runs.parallelStream().map(run -> area(geometry, run)).toList().stream()
                .reduce(0.0, Double::sum));
    List<Lod> parts =
        runs.parallelStream()
            .map(indices -> {
              MeshPart part = MeshPart.of(geometry, indices);
              return part.inWhole(
                  withSimplifier(part.geometry(), simplifier -> simplifier.reducedPart(edge)), 0);
            })
            .toList();
    Lod first =
        new Lod(
            parts.stream().flatMapToInt(part -> Arrays.stream(part.indices())).toArray(),
            parts.stream().map(Lod::error).reduce(0f, Math::max));
    if (first.indices().length > geometry.indices().length / 2) {
      return withSimplifier(geometry, Simplifier::levels);
    }
    MeshPart rest = MeshPart.of(geometry, first.indices());
    List<Lod> levels = new ArrayList<>(List.of(first));
    levelsOf(rest.geometry()).forEach(level -> levels.add(rest.inWhole(level, first.error())));
    // If there are too many levels, drop the finest, which save the least.
    return List.copyOf(levels.subList(Math.max(levels.size() - Lod.MAX_LEVELS, 0), levels.size()));
  }

  private static <T> T withSimplifier(Geometry geometry, Function<Simplifier, T> work) {
    try (Arena arena = Arena.ofConfined()) {
      return work.apply(new Simplifier(geometry, arena));
    }
  }

  private Lod reducedPart(double edge) {
    Lod whole = new Lod(geometry.indices(), 0);
    Lod reduced =
        simplify(
            whole, whole.indices().length / PART_REDUCTION, (float) (MAX_PART_ERROR * edge), false);
    return area(geometry, reduced.indices()) < MIN_AREA_RATIO * area(geometry, whole.indices())
        ? whole
        : new Lod(reduced.indices(), (float) Math.max(reduced.error(), MIN_ERROR * edge));
  }

  private List<Lod> levels() {
    List<Lod> levels = new ArrayList<>();
    Lod last = new Lod(geometry.indices(), 0);
    double area = area(geometry, last.indices());
    double edge = meanEdge(geometry, area);
    float size = max.distance(min);
    float allowed = (float) Math.max(MIN_ERROR * edge, Math.scalb(size, -Lod.MAX_LEVELS - 1));
    float least = allowed;
    for (; allowed < size && levels.size() < Lod.MAX_LEVELS && size > 1e-20f; allowed *= 2) {
      Lod next = simplify(last, 0, allowed, allowed >= COARSE_ERROR * size);
      if (area(geometry, next.indices()) < MIN_AREA_RATIO * area) {
        break;
      }
      if (next.indices().length > 0
          && next.indices().length <= MAX_TRIANGLE_RATIO * last.indices().length) {
        levels.add(new Lod(next.indices(), Math.max(next.error(), least)));
        last = next;
      }
    }
    return List.copyOf(levels);
  }

  private Lod simplify(Lod from, int targetIndices, float allowed, boolean coarse) {
    MemorySegment.copy(from.indices(), 0, indices, JAVA_INT, 0, from.indices().length);
    MemorySegment error = arena.allocate(JAVA_FLOAT);
    long count =
        nmeshopt_simplifyWithAttributes(
            indices.address(),
            indices.address(),
            from.indices().length,
            positions.address(),
            geometry.vertexCount(),
            3 * Float.BYTES,
            attributes.address(),
            (long) width * Float.BYTES,
            weights.address(),
            width,
            (coarse ? cornerLocks : cornerAndSeamLocks).address(),
            targetIndices,
            allowed - from.error(),
            coarse ? OPTIONS : OPTIONS | meshopt_SimplifyLockBorder,
            error.address());
    return new Lod(
        indices.asSlice(0, count * Integer.BYTES).toArray(JAVA_INT),
        Math.max(
            from.error() + error.get(JAVA_FLOAT, 0),
            coarse ? COARSE_ERROR * max.distance(min) : 0));
  }

  private void addAttribute(float @Nullable [] values, int count, float weight) {
    if (values != null) {
      streams.add(new AttributeStream(values, count, weight));
    }
  }

  private void interleave() {
    int column = 0;
    for (AttributeStream stream : streams) {
      for (int i = 0; i < stream.width(); i++, column++) {
        weights.setAtIndex(JAVA_FLOAT, column, stream.weight());
        for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
          float value = stream.values()[vertex * stream.width() + i];
          attributes.setAtIndex(JAVA_FLOAT, (long) vertex * width + column, value);
        }
      }
    }
  }

  /** Locks the vertices at the corners of the bounding box, which is where a kit's tiles meet. */
  private byte[] lockCorners() {
    byte[] flags = new byte[geometry.vertexCount()];
    float near = max.distance(min) / 1024;
    Vector3f point = new Vector3f();
    Vector3f toMax = new Vector3f();
    for (int vertex = 0; vertex < flags.length; vertex++) {
      max.sub(geometry.position(vertex, point), toMax);
      if (point.sub(min).min(toMax).length() <= near) {
        flags[vertex] = meshopt_SimplifyVertex_Lock;
      }
    }
    return flags;
  }

  /**
   * Protects vertices on a seam: those whose values differ from a coincident vertex's by a wide
   * gap, or by more than twice what they change across the adjacent triangles.
   */
  private void protectSeams(byte[] flags, float @Nullable [] values, int width) {
    if (values == null) {
      return;
    }
    int[] corners = geometry.indices();
    float[] change = new float[flags.length];
    for (int i = 0; i < corners.length; i++) {
      int first = i - i % 3;
      float widest =
          Math.max(
              gap(values, width, corners[i], corners[first + (i + 1) % 3]),
              gap(values, width, corners[i], corners[first + (i + 2) % 3]));
      change[corners[i]] = Math.max(change[corners[i]], widest);
    }
    MemorySegment firstAt = arena.allocate(JAVA_INT, flags.length);
    nmeshopt_generatePositionRemap(
        firstAt.address(), positions.address(), flags.length, 3 * Float.BYTES);
    for (int vertex = 0; vertex < flags.length; vertex++) {
      int twin = firstAt.getAtIndex(JAVA_INT, vertex);
      if (twin != vertex
          && gap(values, width, vertex, twin)
              > Math.clamp(
                  2 * Math.max(change[vertex], change[twin]), MIN_SEAM_GAP, MAX_SMOOTH_GAP)) {
        flags[vertex] = (byte) (flags[vertex] | meshopt_SimplifyVertex_Protect);
      }
    }
  }

  private static float gap(float[] values, int width, int vertex, int other) {
    float squares = 0;
    for (int i = 0; i < width; i++) {
      float step = values[width * vertex + i] - values[width * other + i];
      squares += step * step;
    }
    return (float) Math.sqrt(squares);
  }

  /** The typical edge length of a geometry's triangles, from their total area. */
  private static double meanEdge(Geometry geometry, double area) {
    return Math.sqrt(2 * area / (geometry.indices().length / 3.0));
  }

  private static double area(Geometry geometry, int[] list) {
    Vector3f a = new Vector3f();
    Vector3f b = new Vector3f();
    Vector3f c = new Vector3f();
    double sum = 0;
    for (int i = 0; i < list.length; i += 3) {
      geometry.position(list[i], a);
      geometry.position(list[i + 1], b).sub(a);
      sum += b.cross(geometry.position(list[i + 2], c).sub(a)).length() / 2;
    }
    return sum;
  }
}
