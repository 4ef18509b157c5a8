package dev.diorama.render.trace;

import dev.diorama.assets.Refusal;
import dev.diorama.render.scene.GeometryStore;
import dev.diorama.render.scene.SceneContents;
import dev.diorama.render.scene.VertexFormat;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads meshes' triangles back from the device, which alone has them, and has skinned ones in their
 * pose.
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
      read(gpu, geometry, requests.subList(first, end), bytes);
    }
    return corners;
  }

  private static void read(Gpu gpu, GeometryStore geometry, List<Request> requests, long bytes) {
    GpuBuffer readback = new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, bytes);
    long submission = gpu.timeline().next();
    try {
      CommandEncoder commands = gpu.commands();
      commands.barrier();
      long at = 0;
      for (Request request : requests) {
        commands.copy(
            geometry.vertices(),
            STRIDE * request.primitive().firstVertex(),
            readback,
            at,
            request.vertexBytes());
        at += request.vertexBytes();
        commands.copy(
            geometry.indices(),
            4L * request.primitive().firstIndex(),
            readback,
            at,
            request.indexBytes());
        at += request.indexBytes();
      }
      commands.barrier();
      gpu.timeline().await(submission);
      MemorySegment rest = readback.mapped();
      for (Request request : requests) {
        for (int i = 0; i < request.corners().length; i++) {
          int vertex = rest.get(ValueLayout.JAVA_INT, request.vertexBytes() + 4L * (i / 3));
          request.corners()[i] = rest.get(ValueLayout.JAVA_FLOAT, STRIDE * vertex + 4L * (i % 3));
        }
        rest = rest.asSlice(request.vertexBytes() + request.indexBytes());
      }
    } finally {
      gpu.timeline().retire(submission, readback);
    }
  }
}
