package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * Meshopt encoding, for {@code EXT_meshopt_compression}: how a buffer view is compressed. Such a
 * view holds its compressed bytes, so it can be written and measured, but no accessor can read it.
 *
 * @param stride the bytes of an element: 2 or 4 for indices, else a multiple of 4 up to 256
 */
public record MeshoptView(CompressionMode mode, CompressionFilter filter, int stride) {
  public static final String EXTENSION = Meshopt.EXT;

  /** The names are the extension's. */
  public enum CompressionMode {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
  }

  /** What a reader does to the bytes once they are unpacked. The names are the extension's. */
  public enum CompressionFilter {
    NONE,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL
  }

  /** The view of these elements, which must already be in the filter's form. */
  public Entry pack(JsonObject view, Blob elements) {
    int count = elements.size() / stride;
    JsonObject extension =
        JsonObject.EMPTY
            .with("byteStride", stride)
            .with("count", count)
            .with("mode", mode.name())
            .with("filter", filter == CompressionFilter.NONE ? null : Json.of(filter.name()));
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer packed =
          mode == CompressionMode.ATTRIBUTES
              ? vertices(elements, count, arena)
              : indices(elements, count, arena);
      return new Entry(
          view.update("extensions", all -> all.with(EXTENSION, extension)), OffHeap.toBlob(packed));
    }
  }

  private ByteBuffer vertices(Blob elements, int count, Arena arena) {
    ByteBuffer to =
        arena.allocate(MeshOptimizer.meshopt_encodeVertexBufferBound(count, stride)).asByteBuffer();
    // The library's newer format, version 1, is not the extension's.
    long size =
        MeshOptimizer.meshopt_encodeVertexBufferLevel(
            to, OffHeap.copy(elements, arena), count, stride, 2, 0);
    return to.limit((int) size);
  }

  private ByteBuffer indices(Blob elements, int count, Arena arena) {
    ByteBuffer from = elements.buffer();
    IntBuffer wide =
        arena.allocate(4L * count, 4).asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
    for (int i = 0; i < count; i++) {
      wide.put(i, stride == 2 ? Short.toUnsignedInt(from.getShort()) : from.getInt());
    }
    long vertices = 1L << (8 * stride);
    if (mode == CompressionMode.TRIANGLES) {
      ByteBuffer to =
          arena
              .allocate(MeshOptimizer.meshopt_encodeIndexBufferBound(count, vertices))
              .asByteBuffer();
      return to.limit((int) MeshOptimizer.meshopt_encodeIndexBuffer(to, wide));
    }
    ByteBuffer to =
        arena
            .allocate(MeshOptimizer.meshopt_encodeIndexSequenceBound(count, vertices))
            .asByteBuffer();
    return to.limit((int) MeshOptimizer.meshopt_encodeIndexSequence(to, wide));
  }

  /** How many bytes a view unpacks to; 0 if it is not compressed. */
  static long unpackedSize(JsonObject view) {
    JsonCursor extension = JsonCursor.of("", view).extension(EXTENSION);
    return (long) extension.get("count").natural(0) * extension.get("byteStride").natural(0);
  }
}
