package dev.diorama.assets.model;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Buffer view compaction. Optimisers put a whole file's vertices in one buffer view. When an
 * accessor is left out, this cuts its view down to what the remaining accessors read.
 */
public final class ViewTrim {
  /** A stretch of a view. The part is "indices" or "values" of a sparse accessor, else empty. */
  private record ViewRange(int accessor, String part, Accessor.StridedRange run) {}

  private ViewTrim() {}

  public static void apply(ModelEditor editor, Reachability reach) {
    Model model = editor.build();
    BitSet shared = new BitSet();
    reach
        .missed(Kind.ACCESSOR)
        .forEach(id ->
            References.forEach(
                Kind.ACCESSOR,
                model.table(Kind.ACCESSOR).get(id).json(),
                (_, view) -> shared.set(view)));
    shared.and(reach.of(Kind.VIEW));
    if (shared.isEmpty()) {
      return;
    }
    Map<Integer, List<ViewRange>> uses = new HashMap<>();
    reach.of(Kind.ACCESSOR).stream().forEach(id -> collect(model, id, uses));
    shared.stream().forEach(view -> trim(editor, view, uses.getOrDefault(view, new ArrayList<>())));
  }

  private static void collect(Model model, int id, Map<Integer, List<ViewRange>> uses) {
    Accessor accessor = model.accessor(id);
    List<ViewRange> own = new ArrayList<>();
    if (accessor.dense() != null) {
      own.add(new ViewRange(id, "", accessor.dense()));
    }
    if (accessor.sparse() != null) {
      own.add(new ViewRange(id, "indices", accessor.sparse().indices()));
      own.add(new ViewRange(id, "values", accessor.sparse().values()));
    }
    JsonCursor json = model.field(Kind.ACCESSOR, id);
    for (ViewRange use : own) {
      JsonCursor source = use.part().isEmpty() ? json : json.get("sparse").get(use.part());
      uses.computeIfAbsent(source.get("bufferView").natural(), _ -> new ArrayList<>()).add(use);
    }
  }

  private static void trim(ModelEditor model, int view, List<ViewRange> uses) {
    uses.sort(Comparator.comparingInt(use -> use.run().offset()));
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    int copiedTo = 0;
    for (ViewRange use : uses) {
      Accessor.StridedRange run = use.run();
      if (run.offset() > copiedTo) {
        // Each run keeps its place within a word, and so its alignment.
        kept.writeBytes(new byte[(run.offset() - kept.size()) & 3]);
        copiedTo = run.offset();
      }
      int offset = kept.size() - (copiedTo - run.offset());
      int end = run.offset() + run.length();
      if (end > copiedTo) {
        kept.writeBytes(run.bytes().slice(copiedTo, end - copiedTo).toArray());
        copiedTo = end;
      }
      Entry accessor = Objects.requireNonNull(model.get(Kind.ACCESSOR, use.accessor()));
      model.set(
          Kind.ACCESSOR, use.accessor(), accessor.with(withOffset(accessor.json(), use, offset)));
    }
    JsonObject json = Objects.requireNonNull(model.get(Kind.VIEW, view)).json();
    model.set(Kind.VIEW, view, new Entry(json, Blob.of(kept.toByteArray())));
  }

  private static JsonObject withOffset(JsonObject accessor, ViewRange use, int offset) {
    return use.part().isEmpty()
        ? accessor.with("byteOffset", offset)
        : accessor.update(
            "sparse", sparse -> sparse.update(use.part(), part -> part.with("byteOffset", offset)));
  }
}
