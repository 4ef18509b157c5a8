package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * {@code EXT_meshopt_compression} and {@code KHR_meshopt_compression}: compressed buffer views. The
 * library checks the data itself, but trusts the counts and strides that it is given.
 */
final class Meshopt {
  static final String EXT = "EXT_meshopt_compression";
  static final String KHR = "KHR_meshopt_compression";

  /** The codecs spend at least two bits on a byte of each of 256 vertices. */
  private static final int MAX_RATIO = 1024;

  private Meshopt() {}

  /** A buffer view's extension object, under either name. */
  static JsonCursor of(JsonCursor view) {
    return view.extension(KHR).exists() ? view.extension(KHR) : view.extension(EXT);
  }

  /** A buffer or a view, without what it said of compression. */
  static JsonObject strip(JsonObject owner) {
    return Extensions.without(owner, EXT, KHR);
  }

  static Blob decode(JsonCursor extension, Blob packed, DecompressionBudget budget) {
    int count = extension.get("count").natural();
    int stride = extension.get("byteStride").natural();
    String mode = extension.get("mode").text();
    String filter = extension.get("filter").text("NONE");
    check(extension, mode, filter, count, stride);
    long size = (long) count * stride;
    if (size > (long) MAX_RATIO * packed.size()) {
      throw extension.get("count").refusal("more than %d bytes can hold".formatted(packed.size()));
    }
    budget.reserve(size, extension.get("count"));
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer from = OffHeap.copy(packed, arena);
      ByteBuffer to = arena.allocate(size, 16).asByteBuffer();
      int status =
          switch (mode) {
            case "TRIANGLES" -> MeshOptimizer.meshopt_decodeIndexBuffer(to, count, stride, from);
            case "INDICES" -> MeshOptimizer.meshopt_decodeIndexSequence(to, count, stride, from);
            default -> MeshOptimizer.meshopt_decodeVertexBuffer(to, count, stride, from);
          };
      if (status != 0) {
        throw extension.refusal("whose data is damaged");
      }
      switch (filter) {
        case "OCTAHEDRAL" -> MeshOptimizer.meshopt_decodeFilterOct(to, count, stride);
        case "QUATERNION" -> MeshOptimizer.meshopt_decodeFilterQuat(to, count, stride);
        case "EXPONENTIAL" -> MeshOptimizer.meshopt_decodeFilterExp(to, count, stride);
        case "COLOR" -> MeshOptimizer.meshopt_decodeFilterColor(to, count, stride);
        default -> {}
      }
      return OffHeap.toBlob(to);
    }
  }

  /**
   * The exponential filter rounds numbers after their bounds were written. A validator cannot see
   * that while they are compressed, but would in our export.
   */
  static void repairBounds(JsonCursor root, ModelEditor model) {
    List<JsonCursor> views = Kind.VIEW.in(root).elements();
    Model read = model.build();
    for (int id = 0; id < read.size(Kind.ACCESSOR); id++) {
      JsonCursor accessor = read.field(Kind.ACCESSOR, id);
      JsonCursor view = accessor.get("bufferView");
      if (view.exists()
          && accessor.get("min").exists()
          && of(views.get(view.natural())).get("filter").text("").equals("EXPONENTIAL")) {
        Accessor data = read.accessor(id);
        JsonObject json = ShapeWriter.bounded(accessor.object(), data.floats(), data.element());
        model.set(Kind.ACCESSOR, id, new Entry(json));
      }
    }
  }

  private static void check(
      JsonCursor extension, String mode, String filter, int count, int stride) {
    boolean modeFits =
        switch (mode) {
          case "ATTRIBUTES" -> stride > 0 && stride <= 256 && stride % 4 == 0;
          case "TRIANGLES", "INDICES" -> (stride == 2 || stride == 4) && filter.equals("NONE");
          default -> throw extension.get("mode").mustBe("ATTRIBUTES, TRIANGLES or INDICES");
        };
    boolean filterFits =
        switch (filter) {
          case "NONE", "EXPONENTIAL" -> true;
          case "OCTAHEDRAL", "COLOR" -> stride == 4 || stride == 8;
          case "QUATERNION" -> stride == 8;
          default -> throw extension.get("filter").mustBe("one of meshopt's filters");
        };
    if (!modeFits || !filterFits) {
      throw extension
          .get("byteStride")
          .refusal("which mode %s with filter %s does not allow".formatted(mode, filter));
    }
    if (count == 0 || (mode.equals("TRIANGLES") && count % 3 != 0)) {
      throw extension.get("count").refusal("which mode %s does not allow".formatted(mode));
    }
  }
}
