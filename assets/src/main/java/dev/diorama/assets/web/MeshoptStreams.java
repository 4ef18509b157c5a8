package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.MeshoptView;
import dev.diorama.assets.gltf.MeshoptView.CompressionFilter;
import dev.diorama.assets.gltf.MeshoptView.CompressionMode;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Buffer view packing for meshopt compression. Accessors of one kind lie end to end in one view,
 * since alike numbers compress better together and each view costs a few hundred bytes. Equal data
 * is added once.
 */
final class MeshoptStreams {
  /** A page unpacks a view in one piece, and waits meanwhile. */
  private static final int MAX_VIEW_BYTES = 16 << 20;

  /** What the numbers are for, which decides what glTF wants of their accessor and view. */
  enum AccessorUse {
    POSITIONS,
    VERTICES,
    INDICES,
    TIMES,
    OTHER
  }

  private record StreamKey(AccessorUse use, String name, MeshoptView encoding) {}

  /** A view's accessors, which are copied together once, when all are there. */
  private static final class ViewStream {
    final int view;
    final StreamKey key;
    final List<Blob> parts = new ArrayList<>();
    int size;

    ViewStream(int view, StreamKey key) {
      this.view = view;
      this.key = key;
    }

    /** Returns the bytes' offset. */
    int append(Blob bytes) {
      int offset = size;
      parts.add(bytes);
      size = Math.addExact(offset, bytes.size());
      return offset;
    }

    Blob joined() {
      ByteBuffer all = ByteBuffer.allocate(size);
      parts.forEach(part -> all.put(part.buffer()));
      return Blob.of(all.array());
    }
  }

  private record AccessorKey(
      AccessorUse use, CompressionFilter filter, CompressionMode mode, Accessor data) {}

  private final ModelEditor model;
  private final List<ViewStream> streams = new ArrayList<>();
  private final Map<StreamKey, ViewStream> open = new HashMap<>();
  private final Map<AccessorKey, Integer> added = new HashMap<>();

  MeshoptStreams(ModelEditor model) {
    this.model = model;
  }

  /** Returns the accessor's id. Only numbers of one name share a view. */
  int add(AccessorUse use, String name, QuantizedAccessor numbers) {
    return add(use, name, numbers, CompressionMode.ATTRIBUTES);
  }

  int addIndices(int[] indices, boolean triangles) {
    QuantizedAccessor numbers =
        new QuantizedAccessor(AccessorFactory.indices(indices), CompressionFilter.NONE);
    return add(
        AccessorUse.INDICES,
        "",
        numbers,
        triangles ? CompressionMode.TRIANGLES : CompressionMode.INDICES);
  }

  private int add(AccessorUse use, String name, QuantizedAccessor numbers, CompressionMode mode) {
    return added.computeIfAbsent(
        new AccessorKey(use, numbers.filter(), mode, numbers.data()),
        _ -> {
          JsonObject accessor = append(use, name, numbers, mode);
          boolean bounded = use == AccessorUse.POSITIONS || use == AccessorUse.TIMES;
          return model.add(
              Kind.ACCESSOR,
              bounded
                  ? ShapeWriter.bounded(accessor, numbers.stored(), numbers.data().element())
                  : accessor);
        });
  }

  private JsonObject append(
      AccessorUse use, String name, QuantizedAccessor numbers, CompressionMode mode) {
    Accessor data = numbers.data();
    Blob bytes = numbers.bytes();
    int stride = numbers.stride();
    int tight = data.element().bytes(data.component());
    if (!isVertices(use) && tight != stride) {
      // Only vertices may have gaps between them. The rest is compressed as a row of words.
      bytes = withoutGaps(bytes, stride, tight);
      stride = 4;
    }
    ViewStream stream =
        stream(new StreamKey(use, name, new MeshoptView(mode, numbers.filter(), stride)));
    int offset = stream.append(bytes);
    return ShapeWriter.accessor(data, stream.view)
        .with("byteOffset", offset == 0 ? null : Json.of(offset));
  }

  private static Blob withoutGaps(Blob bytes, int stride, int size) {
    int count = bytes.size() / stride;
    byte[] tight = new byte[Math.ceilDiv(count * size, 4) * 4];
    ByteBuffer from = bytes.buffer();
    for (int i = 0; i < count; i++) {
      from.get(i * stride, tight, i * size, size);
    }
    return Blob.of(tight);
  }

  private static boolean isVertices(AccessorUse use) {
    return use == AccessorUse.POSITIONS || use == AccessorUse.VERTICES;
  }

  private ViewStream stream(StreamKey key) {
    ViewStream stream = open.get(key);
    if (stream == null || stream.size >= MAX_VIEW_BYTES) {
      stream = new ViewStream(model.add(Kind.VIEW, (Entry) null), key);
      open.put(key, stream);
      streams.add(stream);
    }
    return stream;
  }

  /** Compresses the views. Returns whether there are any. */
  boolean finish(Progress progress) {
    List<Entry> views = ParallelJobs.map(streams, MeshoptStreams::pack, progress);
    for (int i = 0; i < views.size(); i++) {
      model.set(Kind.VIEW, streams.get(i).view, views.get(i));
    }
    return !views.isEmpty();
  }

  private static Entry pack(ViewStream stream) {
    MeshoptView encoding = stream.key.encoding();
    JsonObject view =
        switch (stream.key.use()) {
          case POSITIONS, VERTICES -> ShapeWriter.vertexView(encoding.stride());
          case INDICES -> ShapeWriter.INDEX_VIEW;
          case TIMES, OTHER -> JsonObject.EMPTY;
        };
    return encoding.pack(view, stream.joined());
  }
}
