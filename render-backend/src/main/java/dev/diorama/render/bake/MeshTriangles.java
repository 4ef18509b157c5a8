package dev.diorama.render.bake;

import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.LightmapUvs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** The triangles of all of a mesh's primitives, numbered in one run. Points and lines have none. */
final class MeshTriangles {
  /** Around a vertex with more triangles, some are not found to be neighbours. */
  private static final int MAX_FAN = 1024;

  private final List<Geometry> primitives;
  private final int[] starts;

  /** Nine floats a triangle. A normal is zero where the primitive has none. */
  private final float[] positions;

  private final float[] normals;

  MeshTriangles(List<Geometry> primitives) {
    this.primitives = primitives;
    starts = new int[primitives.size() + 1];
    for (int i = 0; i < primitives.size(); i++) {
      starts[i + 1] = starts[i] + count(primitives.get(i));
    }
    positions = new float[9 * count()];
    normals = new float[9 * count()];
    for (int i = 0; i < primitives.size(); i++) {
      Geometry geometry = primitives.get(i);
      for (int corner = 0; corner < 3 * count(geometry); corner++) {
        System.arraycopy(
            geometry.positions(),
            3 * geometry.indices()[corner],
            positions,
            9 * starts[i] + 3 * corner,
            3);
        if (geometry.normals() != null) {
          System.arraycopy(
              geometry.normals(),
              3 * geometry.indices()[corner],
              normals,
              9 * starts[i] + 3 * corner,
              3);
        }
      }
    }
  }

  static int count(Geometry geometry) {
    return geometry.topology() == Geometry.Topology.TRIANGLES ? geometry.indices().length / 3 : 0;
  }

  int count() {
    return starts[primitives.size()];
  }

  Vector3f position(int corner, Vector3f dest) {
    return dest.set(positions[3 * corner], positions[3 * corner + 1], positions[3 * corner + 2]);
  }

  Vector3f normal(int corner, Vector3f dest) {
    return dest.set(normals[3 * corner], normals[3 * corner + 1], normals[3 * corner + 2]);
  }

  /** The size of the bounding box. */
  Vector3f size() {
    Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
    Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
    Vector3f point = new Vector3f();
    for (int corner = 0; corner < 3 * count(); corner++) {
      min.min(position(corner, point));
      max.max(point);
    }
    return max.sub(min);
  }

  /** A triangle's normal, whose length is its area. */
  Vector3f face(int triangle, Vector3f dest) {
    int at = 9 * triangle;
    float[] p = positions;
    return dest.set(p[at + 3] - p[at], p[at + 4] - p[at + 1], p[at + 5] - p[at + 2])
        .cross(p[at + 6] - p[at], p[at + 7] - p[at + 1], p[at + 8] - p[at + 2])
        .div(2);
  }

  /** Cuts a value for each corner into one list for each primitive. */
  List<LightmapUvs> byPrimitive(int[] corners) {
    return IntStream.range(0, primitives.size())
        .mapToObj(
            i -> LightmapUvs.of(Arrays.copyOfRange(corners, 3 * starts[i], 3 * starts[i + 1])))
        .toList();
  }

  /**
   * For each corner, the triangle across the edge to the next corner; -1 unless there is exactly
   * one, which winds alike.
   */
  int[] neighbours() {
    Map<Vector3f, Integer> welded = new HashMap<>();
    int[] vertices = new int[3 * count()];
    // Adding zero makes a negative zero positive.
    Arrays.setAll(
        vertices,
        corner ->
            welded.computeIfAbsent(
                position(corner, new Vector3f()).add(0, 0, 0), _ -> welded.size()));
    // The edges that leave each vertex form a chain.
    int[] last = new int[welded.size()];
    int[] earlier = new int[vertices.length];
    Arrays.fill(last, -1);
    for (int corner = 0; corner < vertices.length; corner++) {
      earlier[corner] = last[vertices[corner]];
      last[vertices[corner]] = corner;
    }
    return IntStream.range(0, vertices.length)
        .map(corner -> {
          int found = -1;
          int steps = 0;
          for (int other = last[vertices[next(corner)]];
              other >= 0 && steps++ < MAX_FAN;
              other = earlier[other]) {
            if (vertices[next(other)] == vertices[corner]) {
              if (found >= 0) {
                return -1;
              }
              found = other / 3;
            }
          }
          return found;
        })
        .toArray();
  }

  static int next(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
  }
}
