package dev.diorama.render.trace;

import dev.diorama.render.scene.SceneContents;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.render.vk.Transfers;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A bottom-level acceleration structure (BLAS): the BVH of one mesh's triangles, which all of its
 * instances and looks share. One buffer holds the nodes, a copy of the triangles in the tree's
 * order, and for each emissive primitive the cumulative distribution of its triangles' areas.
 */
final class Blas implements GpuResource {
  /** Only its layout is used. */
  record BvhTriangle(
      Vector3fc corner, Vector3fc firstEdge, Vector3fc secondEdge, int primitive, int index)
      implements ShaderStruct {}

  /** What a BLAS depends on, for each primitive. */
  record Part(String contentKey, boolean emissive) {
    static List<Part> of(SceneContents.PlacedMesh mesh) {
      return mesh.primitives().stream()
          .map(primitive ->
              new Part(primitive.contentKey(), TracedLights.emission(primitive.material()) > 0))
          .toList();
    }
  }

  /** So many fill the largest buffer that can be uploaded at once. */
  static final int MAX_TRIANGLES = 24_000_000;

  private static final int TRIANGLE_WORDS =
      ScalarLayout.of(BvhTriangle.class).size() / Integer.BYTES;

  final Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
  final Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
  private final float[] areas;
  private final int[] distributionStarts;
  private final int triangleStart;
  private int[] words;
  private @Nullable GpuBuffer buffer;

  /**
   * Any thread may build one. {@code corners} has nine floats for each triangle of each primitive.
   */
  Blas(List<Part> parts, List<float[]> corners) {
    int[] ends = corners.stream().mapToInt(floats -> floats.length / 9).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
    int count = ends.length == 0 ? 0 : ends[ends.length - 1];
    int[] primitiveOf = new int[count];
    float[] boxes = new float[6 * count];
    for (int primitive = 0, at = 0; primitive < ends.length; primitive++) {
      float[] floats = corners.get(primitive);
      for (int i = 0; i < floats.length; i += 9, at++) {
        primitiveOf[at] = primitive;
        for (int axis = 0; axis < 3; axis++) {
          boxes[6 * at + axis] =
              Math.min(floats[i + axis], Math.min(floats[i + 3 + axis], floats[i + 6 + axis]));
          boxes[6 * at + 3 + axis] =
              Math.max(floats[i + axis], Math.max(floats[i + 3 + axis], floats[i + 6 + axis]));
          min.setComponent(axis, Math.min(min.get(axis), boxes[6 * at + axis]));
          max.setComponent(axis, Math.max(max.get(axis), boxes[6 * at + 3 + axis]));
        }
      }
    }
    WideBvh tree = WideBvh.of(boxes);

    triangleStart = tree.nodes().length;
    areas = new float[ends.length];
    distributionStarts = new int[ends.length];
    int size = triangleStart + TRIANGLE_WORDS * count;
    for (int primitive = 0; primitive < ends.length; primitive++) {
      distributionStarts[primitive] = size;
      size += parts.get(primitive).emissive() ? corners.get(primitive).length / 9 + 1 : 0;
    }
    words = Arrays.copyOf(tree.nodes(), size);
    for (int i = 0; i < count; i++) {
      int primitive = primitiveOf[tree.order()[i]];
      int index = tree.order()[i] - (primitive == 0 ? 0 : ends[primitive - 1]);
      writeTriangle(triangleStart + TRIANGLE_WORDS * i, corners.get(primitive), primitive, index);
    }
    for (int primitive = 0; primitive < ends.length; primitive++) {
      if (parts.get(primitive).emissive()) {
        writeDistribution(primitive, corners.get(primitive));
      }
    }
  }

  boolean isEmpty() {
    return !min.isFinite() || !max.isFinite();
  }

  /** In the mesh's own space; 0 unless the primitive is emissive. */
  float area(int primitive) {
    return areas[primitive];
  }

  /** Moves it to the device, unless it is there. */
  void upload(Gpu gpu) {
    if (buffer == null) {
      buffer = Transfers.upload(gpu, MemorySegment.ofArray(words));
      words = new int[0];
    }
  }

  long nodes() {
    return Objects.requireNonNull(buffer).address();
  }

  long triangles() {
    return nodes() + 4L * triangleStart;
  }

  long areaDistribution(int primitive) {
    return nodes() + 4L * distributionStarts[primitive];
  }

  @Override
  public void close() {
    if (buffer != null) {
      buffer.close();
    }
  }

  private void writeTriangle(int at, float[] corners, int primitive, int index) {
    for (int i = 0; i < 9; i++) {
      words[at + i] =
          Float.floatToRawIntBits(
              corners[9 * index + i] - (i < 3 ? 0 : corners[9 * index + i % 3]));
    }
    words[at + 9] = primitive;
    words[at + 10] = index;
  }

  private void writeDistribution(int primitive, float[] c) {
    double[] weights = new double[c.length / 9];
    Vector3f edge = new Vector3f();
    for (int i = 0; i < c.length; i += 9) {
      edge.set(c[i + 3] - c[i], c[i + 4] - c[i + 1], c[i + 5] - c[i + 2]);
      weights[i / 9] =
          edge.cross(c[i + 6] - c[i], c[i + 7] - c[i + 1], c[i + 8] - c[i + 2]).length() / 2;
    }
    areas[primitive] = (float) Arrays.stream(weights).sum();
    float[] sums = SkyDistribution.cumulative(weights);
    for (int i = 0; i < sums.length; i++) {
      words[distributionStarts[primitive] + i] = Float.floatToRawIntBits(sums[i]);
    }
  }
}
