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
import org.jspecify.annotations.Nullable;

/** An export's one buffer: its views in order, each beginning on a multiple of four bytes. */
final class Packing {
  /** Stands in a vacant row, and for a view of no bytes, which glTF forbids. */
  private static final Blob FILLER = Blob.of(new byte[4]);

  private final List<@Nullable Entry> views = new ArrayList<>();
  private int firstVacant;

  Packing(Table table) {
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
    return views.stream().mapToLong(Packing::paddedSize).sum();
  }

  /** glTF's {@code bufferViews}. */
  List<Json> json() {
    List<Json> list = new ArrayList<>();
    long offset = 0;
    for (Entry view : views) {
      list.add(
          (view == null ? JsonObject.EMPTY : view.json())
              .with("buffer", 0)
              .with("byteOffset", offset)
              .with("byteLength", bytes(view).size()));
      offset += paddedSize(view);
    }
    return list;
  }

  void writeTo(OutputStream out) throws IOException {
    for (Entry view : views) {
      bytes(view).writeTo(out);
      out.write(new byte[Glb.padding(bytes(view).size())]);
    }
  }
}
