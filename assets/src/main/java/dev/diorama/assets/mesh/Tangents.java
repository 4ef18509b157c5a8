package dev.diorama.assets.mesh;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** MikkTSpace tangents, which glTF prescribes where a file has none. */
public final class Tangents {
  /** meshoptimizer's option for matching MikkTSpace. */
  private static final int COMPATIBLE = 1;

  private record Corner(int vertex, float x, float y, float z, float w) {}

  private Tangents() {}

  /**
   * The geometry with tangents along a UV set; itself, if it has some or can have none. A vertex
   * whose triangles disagree gets copies, after all the others.
   */
  public static Geometry addTo(Geometry geometry, int uvSet) {
    float[] uvs = uvSet == 1 ? geometry.uv1() : geometry.uv0();
    float[] normals = geometry.normals();
    if (geometry.tangents() != null
        || geometry.topology() != Geometry.Topology.TRIANGLES
        || geometry.indices().length == 0
        || uvs == null
        || normals == null) {
      return geometry;
    }
    float[] atCorners = generate(geometry, normals, uvs);
    int count = geometry.vertexCount();
    int[] indices = geometry.indices().clone();
    int[] cornerOf = new int[count + indices.length];
    Arrays.fill(cornerOf, -1);
    Map<Corner, Integer> copies = new HashMap<>();
    for (int corner = 0; corner < indices.length; corner++) {
      int vertex = indices[corner];
      int at = 4 * corner;
      int first = 4 * cornerOf[vertex];
      if (first >= 0 && !Arrays.equals(atCorners, at, at + 4, atCorners, first, first + 4)) {
        var key =
            new Corner(
                vertex, atCorners[at], atCorners[at + 1], atCorners[at + 2], atCorners[at + 3]);
        indices[corner] = copies.computeIfAbsent(key, _ -> count + copies.size());
      }
      cornerOf[indices[corner]] = corner;
    }
    int[] sources = new int[count + copies.size()];
    Arrays.setAll(
        sources, vertex -> vertex < count ? vertex : geometry.indices()[cornerOf[vertex]]);
    int[] corners = new int[sources.length];
    Arrays.setAll(corners, vertex -> Math.max(cornerOf[vertex], 0));
    return geometry.gathered(sources, indices).withTangents(Geometry.pick(atCorners, 4, corners));
  }

  private static float[] generate(Geometry geometry, float[] normals, float[] uvs) {
    int corners = geometry.indices().length;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(JAVA_FLOAT, 4L * corners);
      MeshOptimizer.nmeshopt_generateTangents(
          result.address(),
          arena.allocateFrom(JAVA_INT, geometry.indices()).address(),
          corners,
          arena.allocateFrom(JAVA_FLOAT, geometry.positions()).address(),
          geometry.vertexCount(),
          3 * Float.BYTES,
          arena.allocateFrom(JAVA_FLOAT, normals).address(),
          3 * Float.BYTES,
          arena.allocateFrom(JAVA_FLOAT, uvs).address(),
          2 * Float.BYTES,
          COMPATIBLE);
      float[] tangents = result.toArray(JAVA_FLOAT);
      // MikkTSpace's V points up the image, and glTF's down.
      for (int w = 3; w < tangents.length; w += 4) {
        tangents[w] = -tangents[w];
      }
      return tangents;
    }
  }
}
