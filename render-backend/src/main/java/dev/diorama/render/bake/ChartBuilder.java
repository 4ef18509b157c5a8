package dev.diorama.render.bake;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.render.trace.Ranking;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3f;
import org.joml.Matrix3fc;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Lightmap unwrapping by region growing: from the largest triangle that is left, a chart spreads
 * over the neighbours that face about the same way, and is projected along that triangle's normal.
 */
final class ChartBuilder {
  private static final float MIN_COSINE_TO_AXIS = (float) Math.cos(Math.toRadians(55));

  /** A chart ends at a sharper crease, unless the next triangle is narrower than a texel. */
  private static final float MIN_COSINE_AT_EDGE = (float) Math.cos(Math.toRadians(30));

  /**
   * The side, in texels, of the cells of a height map over the chart's plane. It detects a chart
   * that would overlap itself, as a spiral ramp's does.
   */
  private static final float CELL = 2;

  private static final long CELLS_A_ROW = 1_000_003;

  /** Steeper than any triangle of a chart. */
  private static final float MAX_SLOPE = 1.5f;

  private final MeshTriangles mesh;
  private final Vector3fc stretch;
  private final float texel;
  private final int[] neighbours;
  private final BitSet taken = new BitSet();

  private ChartBuilder(MeshTriangles mesh, Vector3fc stretch, float density) {
    this.mesh = mesh;
    this.stretch = stretch;
    texel = 1 / density;
    neighbours = mesh.neighbours();
  }

  /**
   * The charts of a mesh that is scaled by {@code stretch}, for about so many texels a metre.
   * Triangles with no area are in none.
   */
  static List<Chart> chartsOf(MeshTriangles mesh, Vector3fc stretch, float density) {
    ChartBuilder builder = new ChartBuilder(mesh, stretch, density);
    IntStream byArea =
        Ranking.descending(
            IntStream.range(0, mesh.count()), triangle -> builder.face(triangle).length());
    List<Chart> charts = new ArrayList<>();
    for (int seed : byArea.toArray()) {
      if (!builder.taken.get(seed) && builder.face(seed).normalize().isFinite()) {
        charts.add(builder.grow(seed));
      }
    }
    return charts;
  }

  private Chart grow(int seed) {
    Vector3f axis = face(seed).normalize();
    Vector3f across = longestEdge(seed).normalize();
    Matrix3f toPlane =
        new Matrix3f(across, axis.cross(across, new Vector3f()), axis)
            .transpose()
            .scaleLocal(1 / (CELL * texel), 1 / (CELL * texel), 1 / (CELL * texel));
    Map<Long, Vector3fc> heights = new HashMap<>();
    IntList members = new IntList();
    cover(seed, toPlane, heights);
    members.add(seed);
    taken.set(seed);
    for (int i = 0; i < members.size(); i++) {
      Vector3f from = face(members.get(i)).normalize();
      for (int corner = 3 * members.get(i); corner < 3 * members.get(i) + 3; corner++) {
        int next = neighbours[corner];
        if (next >= 0
            && !taken.get(next)
            && suits(next, from, axis)
            && cover(next, toPlane, heights)) {
          members.add(next);
          taken.set(next);
        }
      }
    }
    return tightestRectangle(members.toIds(), axis);
  }

  private boolean suits(int triangle, Vector3fc from, Vector3fc axis) {
    Vector3f face = face(triangle);
    float width = 2 * face.length() / longestEdge(triangle).length();
    return face.normalize().dot(axis) > MIN_COSINE_TO_AXIS
        && (face.dot(from) > MIN_COSINE_AT_EDGE || width < texel);
  }

  /**
   * Adds a triangle to the chart's height map. It returns false, and adds nothing, if the chart
   * already covers one of those cells at another height.
   */
  private boolean cover(int triangle, Matrix3fc toPlane, Map<Long, Vector3fc> heights) {
    Vector3f start = corner(3 * triangle).mul(toPlane);
    Vector3f first = corner(3 * triangle + 1).mul(toPlane).sub(start);
    Vector3f second = corner(3 * triangle + 2).mul(toPlane).sub(start);
    int along = (int) first.length() + 1;
    int up = (int) second.length() + 1;
    Map<Long, Vector3fc> added = new HashMap<>();
    Vector3f point = new Vector3f();
    for (int a = 0; a <= along; a++) {
      for (int b = 0; (long) b * along <= (long) (along - a) * up; b++) {
        start.fma((float) a / along, first, point).fma((float) b / up, second);
        long cell = (long) Math.floor(point.x) * CELLS_A_ROW + (long) Math.floor(point.y);
        // A cell that is new must also keep clear of the chart's other end in the cells around it.
        int reach = heights.containsKey(cell) ? 0 : 1;
        for (int x = -reach; x <= reach; x++) {
          for (int y = -reach; y <= reach; y++) {
            Vector3fc other = heights.getOrDefault(cell + x * CELLS_A_ROW + y, point);
            if (Math.abs(other.z() - point.z)
                > MAX_SLOPE * Math.hypot(other.x() - point.x, other.y() - point.y) + 0.25) {
              return false;
            }
          }
        }
        added.computeIfAbsent(cell, _ -> new Vector3f(point));
      }
    }
    added.forEach(heights::putIfAbsent);
    return true;
  }

  /**
   * Tries rectangles that are aligned with the mesh's axes, and with the first triangle's edges.
   */
  private Chart tightestRectangle(Ids triangles, Vector3fc axis) {
    int first = 3 * triangles.get(0);
    return Stream.concat(
            Stream.of(new Vector3f(1, 0, 0), new Vector3f(0, 0, 1)),
            IntStream.range(first, first + 3).mapToObj(this::edge))
        .map(way -> way.normalize().fma(-way.dot(axis), axis))
        .filter(way -> way.length() > 0.5f)
        .map(way -> rectangle(triangles, way.normalize(), axis.cross(way, new Vector3f())))
        .reduce((best, other) ->
            other.size().x() * other.size().y() < 0.95f * best.size().x() * best.size().y()
                ? other
                : best)
        .orElseThrow();
  }

  private Chart rectangle(Ids triangles, Vector3f u, Vector3f v) {
    u.mul(stretch);
    v.mul(stretch);
    Vector2f min = new Vector2f(Float.POSITIVE_INFINITY);
    Vector2f max = new Vector2f(Float.NEGATIVE_INFINITY);
    Vector3f point = new Vector3f();
    Vector2f place = new Vector2f();
    for (int i = 0; i < 3 * triangles.size(); i++) {
      mesh.position(3 * triangles.get(i / 3) + i % 3, point);
      min.min(place.set(u.dot(point), v.dot(point)));
      max.max(place);
    }
    return new Chart(triangles, u, v, min, max.sub(min).max(new Vector2f(Float.MIN_NORMAL)));
  }

  private Vector3f corner(int corner) {
    return mesh.position(corner, new Vector3f()).mul(stretch);
  }

  private Vector3f edge(int corner) {
    return corner(MeshTriangles.next(corner)).sub(corner(corner));
  }

  private Vector3f longestEdge(int triangle) {
    return IntStream.range(3 * triangle, 3 * triangle + 3)
        .mapToObj(this::edge)
        .max(Comparator.comparingDouble(Vector3f::lengthSquared))
        .orElseThrow();
  }

  private Vector3f face(int triangle) {
    return mesh.face(triangle, new Vector3f())
        .mul(stretch.y() * stretch.z(), stretch.z() * stretch.x(), stretch.x() * stretch.y());
  }
}
