package dev.diorama.assets.mesh;

import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Decoded vertices and a plain list of points, lines or triangles. Every index is in range, every
 * number is finite, and every array has an entry for each vertex. Nobody writes to the arrays.
 *
 * @param positions three floats a vertex
 * @param normals three
 * @param tangents four
 * @param uv0 two
 * @param uv1 two
 * @param colors four, in linear light
 */
@SuppressWarnings("ArrayRecordComponent")
public record Geometry(
    Topology topology,
    float[] positions,
    float @Nullable [] normals,
    float @Nullable [] tangents,
    float @Nullable [] uv0,
    float @Nullable [] uv1,
    float @Nullable [] colors,
    int[] indices) {
  /** What the indices list. */
  public enum Topology {
    POINTS(1),
    LINES(2),
    TRIANGLES(3);

    private final int corners;

    Topology(int corners) {
      this.corners = corners;
    }

    public int corners() {
      return corners;
    }
  }

  public Vector3f position(int vertex, Vector3f dest) {
    return dest.set(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
  }

  public int vertexCount() {
    return positions.length / 3;
  }
}
