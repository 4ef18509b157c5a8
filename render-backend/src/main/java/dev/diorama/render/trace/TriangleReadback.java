package dev.diorama.render.trace;

import dev.diorama.assets.Refusal;
import dev.diorama.render.scene.GeometryStore;
import dev.diorama.render.scene.SceneContents;
import dev.diorama.render.scene.VertexFormat;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.Transfers;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads meshes' triangles back from the device for the BVH. The host keeps no copy of the geometry,
 * and skinned meshes are posed only on the device.
 */
final class TriangleReadback {
  /** A batch ends with the primitive that takes it past this. */
  private static final long BATCH_BYTES = 64 << 20;

  private static final long STRIDE = VertexFormat.BYTES;

  @SuppressWarnings("ArrayRecordComponent")
  private record Request(SceneContents.StoredPrimitive primitive, float[] corners) {
    long vertexBytes() {
      return STRIDE * primitive.vertices();
    }

    long indexBytes() {
      return 12L * primitive.triangles();
    }
  }

  private TriangleReadback() {}

  /** For each primitive of each mesh, nine floats a triangle. It waits for the device. */
  static <K> Map<K, List<float[]>> of(
      Gpu gpu, GeometryStore geometry, Map<K, SceneContents.PlacedMesh> meshes) {
    Map<K, List<float[]>> corners = new HashMap<>();
    List<Request> requests = new ArrayList<>();
    meshes.forEach((key, mesh) -> {
      long triangles =
          mesh.primitives().stream().mapToLong(SceneContents.StoredPrimitive::triangles).sum();
      if (triangles > Blas.MAX_TRIANGLES) {
        throw new Refusal(
            "A mesh has %,d triangles, and the limit for tracing is %,d."
                .formatted(triangles, Blas.MAX_TRIANGLES));
      }
      List<Request> own =
          mesh.primitives().stream()
              .map(primitive -> new Request(primitive, new float[9 * primitive.triangles()]))
              .toList();
      corners.put(key, own.stream().map(Request::corners).toList());
      own.stream().filter(request -> request.corners().length > 0).forEach(requests::add);
    });
    for (int first = 0, end = 0; first < requests.size(); first = end) {
      long bytes = 0;
      for (; end < requests.size() && bytes < BATCH_BYTES; end++) {
        bytes += requests.get(end).vertexBytes() + requests.get(end).indexBytes();
      }
      List<Request> batch = requests.subList(first, end);
      Transfers.download(
          gpu,
          bytes,
          readback -> copy(gpu.commands(), geometry, batch, readback),
          memory -> gatherCorners(batch, memory));
    }
    return corners;
  }

  /** Each primitive's vertices are followed by its indices. */
  private static void copy(
      CommandEncoder commands, GeometryStore geometry, List<Request> batch, GpuBuffer readback) {
    long at = 0;
    for (Request request : batch) {
      long firstVertex = STRIDE * request.primitive().firstVertex();
      commands.copy(geometry.vertices(), firstVertex, readback, at, request.vertexBytes());
      at += request.vertexBytes();
      long firstIndex = 4L * request.primitive().firstIndex();
      commands.copy(geometry.indices(), firstIndex, readback, at, request.indexBytes());
      at += request.indexBytes();
    }
  }

  private static void gatherCorners(List<Request> batch, MemorySegment memory) {
    MemorySegment rest = memory;
    for (Request request : batch) {
      for (int i = 0; i < request.corners().length; i++) {
        int vertex = rest.get(ValueLayout.JAVA_INT, request.vertexBytes() + 4L * (i / 3));
        request.corners()[i] = rest.get(ValueLayout.JAVA_FLOAT, STRIDE * vertex + 4L * (i % 3));
      }
      rest = rest.asSlice(request.vertexBytes() + request.indexBytes());
    }
  }
}
