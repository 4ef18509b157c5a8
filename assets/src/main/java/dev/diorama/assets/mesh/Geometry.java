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
 * @param lightmapUvs two, in texels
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
    float @Nullable [] lightmapUvs,
    int[] indices) {
  /** With no lightmap. */
  public Geometry(
      Topology topology,
      float[] positions,
      float @Nullable [] normals,
      float @Nullable [] tangents,
      float @Nullable [] uv0,
      float @Nullable [] uv1,
      float @Nullable [] colors,
      int[] indices) {
    this(topology, positions, normals, tangents, uv0, uv1, colors, null, indices);
  }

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

  /**
   * With its vertices split along the seams of a lightmap; itself, if those UVs are not for its
   * triangles.
   */
  public Geometry unwrapped(LightmapUvs uvs) {
    if (topology != Topology.TRIANGLES || uvs.cornerCount() != indices.length) {
      return this;
    }
    LightmapUvs.Split split = uvs.split(indices);
    float[] texels = new float[split.uvs().length];
    for (int i = 0; i < texels.length; i++) {
      texels[i] = (float) split.uvs()[i] / LightmapUvs.STEPS;
    }
    return gathered(split.sources(), texels, split.indices());
  }

  Geometry withTangents(float[] other) {
    return new Geometry(
        topology, positions, normals, other, uv0, uv1, colors, lightmapUvs, indices);
  }

  /**
   * With only the vertices in {@code rows}, and with new indices that refer to places in that list.
   */
  Geometry gathered(int[] rows, int[] corners) {
    return gathered(rows, lightmapUvs == null ? null : pick(lightmapUvs, 2, rows), corners);
  }

  private Geometry gathered(int[] rows, float @Nullable [] texels, int[] corners) {
    return new Geometry(
        topology,
        pick(positions, 3, rows),
        normals == null ? null : pick(normals, 3, rows),
        tangents == null ? null : pick(tangents, 4, rows),
        uv0 == null ? null : pick(uv0, 2, rows),
        uv1 == null ? null : pick(uv1, 2, rows),
        colors == null ? null : pick(colors, 4, rows),
        texels,
        corners);
  }

  static float[] pick(float[] values, int width, int[] rows) {
    float[] picked = new float[width * rows.length];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(values, width * rows[i], picked, width * i, width);
    }
    return picked;
  }
}
