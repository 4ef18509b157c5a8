package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.MeshoptView;
import dev.diorama.assets.gltf.MeshoptView.CompressionFilter;
import dev.diorama.assets.gltf.MeshoptView.CompressionMode;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Lossless meshopt compression: each buffer view that accessors read unpacks to the bytes that it
 * had. That is safe whatever an extension says of them.
 */
final class LosslessCompressor {
  /** About what the extension adds to a view's JSON. */
  private static final int OVERHEAD = 140;

  private LosslessCompressor() {}

  static Model compress(Model model, Progress progress) {
    Map<Integer, MeshoptView> encodings = new TreeMap<>();
    for (int id : model.table(Kind.ACCESSOR).ids().toArray()) {
      JsonCursor view = model.field(Kind.ACCESSOR, id).get("bufferView");
      if (view.exists()) {
        encodings.putIfAbsent(view.natural(), encoding(model.accessor(id)));
      }
    }
    encodings
        .values()
        .removeIf(encoding ->
            encoding.mode() == CompressionMode.ATTRIBUTES
                && (encoding.stride() % 4 != 0 || encoding.stride() > 256));
    List<Map.Entry<Integer, MeshoptView>> jobs = List.copyOf(encodings.entrySet());
    List<Entry> packed =
        ParallelJobs.map(
            jobs, job -> pack(model.table(Kind.VIEW).get(job.getKey()), job.getValue()), progress);
    ModelEditor out = model.edit();
    for (int i = 0; i < jobs.size(); i++) {
      int view = jobs.get(i).getKey();
      if (size(packed.get(i)) + OVERHEAD < size(model.table(Kind.VIEW).get(view))) {
        out.set(Kind.VIEW, view, packed.get(i));
        out.setRoot(Extensions.require(out.root(), MeshoptView.EXTENSION));
      }
    }
    return out.build();
  }

  /**
   * Only 16-bit data gets an index mode. The triangle mode may rotate a triangle's corners, and the
   * index mode loses the top bits of 32-bit numbers.
   */
  private static MeshoptView encoding(Accessor first) {
    int stride = Objects.requireNonNull(first.dense()).stride();
    return new MeshoptView(
        stride == 2 ? CompressionMode.INDICES : CompressionMode.ATTRIBUTES,
        CompressionFilter.NONE,
        stride);
  }

  private static Entry pack(Entry view, MeshoptView encoding) {
    // The last of some interleaved elements may stop short of the stride.
    int whole = Math.ceilDiv(size(view), encoding.stride()) * encoding.stride();
    byte[] bytes = Arrays.copyOf(Objects.requireNonNull(view.bytes()).toArray(), whole);
    return encoding.pack(view.json(), Blob.of(bytes));
  }

  private static int size(Entry view) {
    return Objects.requireNonNull(view.bytes()).size();
  }
}
