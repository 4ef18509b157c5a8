package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each buffer view its bytes. A buffer is read when a view first needs it. */
final class BufferViews {
  private final List<JsonCursor> buffers;
  private final @Nullable Blob binaryChunk;
  private final ExternalResources resources;
  private final Map<Integer, Blob> loaded = new HashMap<>();

  private BufferViews(JsonCursor root, @Nullable Blob binaryChunk, ExternalResources resources) {
    this.buffers = root.get("buffers").elements();
    this.binaryChunk = binaryChunk;
    this.resources = resources;
  }

  static void read(
      JsonCursor root,
      @Nullable Blob binaryChunk,
      ExternalResources resources,
      DecompressionBudget budget,
      ModelEditor into) {
    BufferViews views = new BufferViews(root, binaryChunk, resources);
    for (JsonCursor view : Kind.VIEW.in(root).elements()) {
      JsonCursor packed = Meshopt.of(view);
      into.add(
          Kind.VIEW,
          Meshopt.strip(view.object()).without("buffer", "byteOffset", "byteLength"),
          packed.exists()
              ? Meshopt.decode(packed, views.range(packed), budget)
              : views.range(view));
    }
  }

  /** The bytes that an object's buffer, byteOffset and byteLength name. */
  private Blob range(JsonCursor range) {
    Blob buffer =
        loaded.computeIfAbsent(range.get("buffer").index(buffers.size(), "buffers"), this::load);
    int offset = range.get("byteOffset").natural(0);
    JsonCursor length = range.get("byteLength");
    if (offset + (long) length.natural() > buffer.size()) {
      throw length.refusal(
          "from byte %d of a buffer that has only %d".formatted(offset, buffer.size()));
    }
    return buffer.slice(offset, length.natural());
  }

  private Blob load(int index) {
    JsonCursor uri = buffers.get(index).get("uri");
    return !uri.exists() && binaryChunk != null ? binaryChunk : resources.buffer(uri);
  }
}
