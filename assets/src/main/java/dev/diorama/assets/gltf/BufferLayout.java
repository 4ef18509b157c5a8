package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An export's one buffer: its views in order, each beginning on a multiple of four bytes. */
final class BufferLayout {
  /** Stands in a vacant row, and for a view of no bytes, which glTF forbids. */
  private static final Blob FILLER = Blob.of(new byte[4]);

  private final List<@Nullable Entry> views = new ArrayList<>();
  private int firstVacant;

  BufferLayout(Table table) {
    for (int id = 0; id < table.size(); id++) {
      views.add(table.entries().get(id));
    }
  }

  /** Gives the bytes a view. Vacant rows come first: it is embedded images that left them. */
  int add(Blob bytes) {
    while (firstVacant < views.size() && views.get(firstVacant) != null) {
      firstVacant++;
    }
    if (firstVacant == views.size()) {
      views.add(null);
    }
    views.set(firstVacant, new Entry(JsonObject.EMPTY, bytes));
    return firstVacant;
  }

  private static Blob bytes(@Nullable Entry view) {
    Blob bytes = view == null ? FILLER : Objects.requireNonNull(view.bytes());
    return bytes.size() == 0 ? FILLER : bytes;
  }

  private static long paddedSize(@Nullable Entry view) {
    int size = bytes(view).size();
    return size + (long) Glb.padding(size);
  }

  long length() {
    return views.stream().mapToLong(BufferLayout::paddedSize).sum();
  }

  /** glTF's {@code bufferViews}. */
  List<Json> json() {
    List<Json> list = new ArrayList<>();
    long offset = 0;
    long unpackedOffset = 0;
    for (Entry view : views) {
      JsonObject json = view == null ? JsonObject.EMPTY : view.json();
      long start = offset;
      long unpacked = MeshoptView.unpackedSize(json);
      UnaryOperator<JsonObject> place = range -> placed(range, 0, start, bytes(view).size());
      list.add(
          unpacked == 0
              ? place.apply(json)
              : placed(json, 1, unpackedOffset, unpacked)
                  .update("extensions", all -> all.update(MeshoptView.EXTENSION, place)));
      offset += paddedSize(view);
      unpackedOffset += unpacked + Glb.padding(unpacked);
    }
    return list;
  }

  private static JsonObject placed(JsonObject range, int buffer, long offset, long length) {
    return range.with("buffer", buffer).with("byteOffset", offset).with("byteLength", length);
  }

  /** The second buffer, which holds nothing: it is where compressed views are said to lie. */
  Optional<JsonObject> fallback() {
    long length =
        views.stream()
            .mapToLong(view -> view == null ? 0 : MeshoptView.unpackedSize(view.json()))
            .map(size -> size + Glb.padding(size))
            .sum();
    JsonObject marked = JsonObject.EMPTY.with("fallback", Json.of(true));
    return length == 0
        ? Optional.empty()
        : Optional.of(
            JsonObject.EMPTY
                .with("byteLength", length)
                .update("extensions", all -> all.with(MeshoptView.EXTENSION, marked)));
  }

  void writeTo(OutputStream out) throws IOException {
    for (Entry view : views) {
      bytes(view).writeTo(out);
      out.write(new byte[Glb.padding(bytes(view).size())]);
    }
  }
}
