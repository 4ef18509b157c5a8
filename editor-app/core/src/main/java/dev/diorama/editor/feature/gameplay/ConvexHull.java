package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Bounds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/**
 * Quickhull, farthest point first. It decides on a grid of whole numbers, where every test is
 * exact, so the coplanar and doubled vertices that models are full of need no tolerance.
 */
final class ConvexHull {
  /** More would slow a physics engine. A ball's hull then lies within 4% of its radius. */
  static final int MAX_CORNERS = 128;

  /** As fine as leaves a triple product within 64 bits. */
  private static final int CELLS = 1 << 19;

  /** Points within this many cells of a plane are flat, but for the grid's rounding. */
  private static final int FLAT = 4;

  private record Edge(int from, int to) {}

  private final CollisionMesh points;
  private final int[] grid;
  private final float cell;
  private final List<Face> faces = new ArrayList<>();

  private ConvexHull(CollisionMesh points) {
    this.points = points;
    Bounds box = points.bounds();
    Vector3d low = box.min();
    cell = (float) box.size().get(box.size().maxComponent()) / CELLS;
    grid = new int[3 * points.vertexCount()];
    for (int i = 0; i < grid.length; i++) {
      grid[i] = (int) Math.round((points.coordinate(i / 3, i % 3) - low.get(i % 3)) / cell);
    }
  }

  static CollisionMesh around(CollisionMesh points) {
    ConvexHull hull = new ConvexHull(points);
    if (!hull.initialSimplex()) {
      float thin = -Math.max(CollisionMesh.thinnest(points.bounds()), 4 * FLAT * hull.cell);
      hull =
          new ConvexHull(
              CollisionMesh.joined(
                  Stream.of(
                          new Matrix4x3d(),
                          new Matrix4x3d().translation(thin, 0, 0),
                          new Matrix4x3d().translation(0, thin, 0),
                          new Matrix4x3d().translation(0, 0, thin))
                      .map(points::transformed)
                      .toList()));
      if (!hull.initialSimplex()) {
        return CollisionMesh.of(points.bounds());
      }
    }
    return hull.grow();
  }

  /** Makes the first tetrahedron, unless the points are flat. */
  private boolean initialSimplex() {
    int a = farthest(point -> distance(point, 0));
    int b = farthest(point -> distance(point, a));
    int c = farthest(point -> new Face(a, b, point).area);
    Face base = new Face(a, b, c);
    int d = farthest(point -> Math.abs(base.volumeWith(point)));
    if (Math.abs(base.volumeWith(d)) <= FLAT * base.area) {
      return false;
    }
    Face floor = base.volumeWith(d) < 0 ? base : new Face(a, c, b);
    faces.add(floor);
    floor.edges().forEach(edge -> faces.add(new Face(edge.to(), edge.from(), d)));
    IntStream.range(0, points.vertexCount()).forEach(point -> assign(point, faces));
    return true;
  }

  private double distance(int point, int other) {
    return Vector3d.length(
        (double) along(0, point, other),
        (double) along(1, point, other),
        (double) along(2, point, other));
  }

  private long along(int axis, int from, int to) {
    return (long) grid[3 * to + axis] - grid[3 * from + axis];
  }

  private int farthest(IntToDoubleFunction measure) {
    int best = 0;
    double most = -1;
    for (int point = 0; point < points.vertexCount(); point++) {
      double own = measure.applyAsDouble(point);
      if (own > most) {
        most = own;
        best = point;
      }
    }
    return best;
  }

  private CollisionMesh grow() {
    for (int corners = 4; corners < MAX_CORNERS; corners++) {
      Face highest = Collections.max(faces, Comparator.comparingDouble(face -> face.height));
      if (highest.height <= FLAT) {
        break;
      }
      add(highest.peak);
    }
    float[] positions = new float[grid.length];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = points.coordinate(i / 3, i % 3);
    }
    return CollisionMesh.of(
        positions,
        faces.stream().flatMapToInt(face -> IntStream.of(face.a, face.b, face.c)).toArray());
  }

  /** Replaces the faces that a point sees by a cone from their horizon to it. */
  private void add(int peak) {
    List<Face> seen = faces.stream().filter(face -> face.volumeWith(peak) > 0).toList();
    faces.removeAll(seen);
    Set<Edge> edges = new LinkedHashSet<>();
    seen.forEach(face -> edges.addAll(face.edges()));
    List<Face> cone =
        edges.stream()
            .filter(edge -> !edges.contains(new Edge(edge.to(), edge.from())))
            .map(edge -> new Face(edge.from(), edge.to(), peak))
            .toList();
    faces.addAll(cone);
    seen.forEach(face -> face.outside.toIds().forEach(point -> assign(point, cone)));
  }

  private static void assign(int point, List<Face> among) {
    Face best = among.getFirst();
    double most = 0;
    for (Face face : among) {
      double height = face.volumeWith(point) / face.area;
      if (height > most) {
        most = height;
        best = face;
      }
    }
    if (most > 0) {
      best.outside.add(point);
      if (most > best.height) {
        best.height = most;
        best.peak = point;
      }
    }
  }

  private final class Face {
    final int a;
    final int b;
    final int c;
    final long[] normal = new long[3];
    final double area;
    final IntList outside = new IntList();
    int peak;
    double height;

    Face(int a, int b, int c) {
      this.a = a;
      this.b = b;
      this.c = c;
      for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        normal[axis] = along(u, a, b) * along(v, a, c) - along(v, a, b) * along(u, a, c);
      }
      area = Vector3d.length((double) normal[0], (double) normal[1], (double) normal[2]);
    }

    /** Positive for a point outside. */
    long volumeWith(int point) {
      return normal[0] * along(0, a, point)
          + normal[1] * along(1, a, point)
          + normal[2] * along(2, a, point);
    }

    List<Edge> edges() {
      return List.of(new Edge(a, b), new Edge(b, c), new Edge(c, a));
    }
  }
}
