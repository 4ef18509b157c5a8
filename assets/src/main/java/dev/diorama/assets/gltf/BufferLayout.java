package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Packs an export's views into buffers, in order, each on a multiple of the alignment. One buffer
 * holds them all, unless it would be larger than a file that can be read.
 */
final class BufferLayout {
  /** Stands in a vacant row, and for a view of no bytes, which glTF forbids. */
  private static final Blob FILLER = Blob.of(new byte[4]);

  /** The views that lie in one buffer. */
  record PackedBuffer(List<Entry> views, long length, int alignment) {
    void writeTo(OutputStream out) throws IOException {
      for (Entry view : views) {
        bytes(view).writeTo(out);
        out.write(new byte[Math.floorMod(-bytes(view).size(), alignment)]);
      }
    }
  }

  private static final Entry VACANT = new Entry(JsonObject.EMPTY, FILLER);

  private final List<@Nullable Entry> views = new ArrayList<>();
  private int firstVacant;

  private final int alignment;

  BufferLayout(Model model) {
    // Only metadata has numbers of eight bytes.
    alignment = model.size(Kind.PROPERTY_TABLE) > 0 ? 8 : 4;
    Table table = model.table(Kind.VIEW);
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

  private static Blob bytes(Entry view) {
    Blob bytes = Objects.requireNonNull(view.bytes());
    return bytes.size() == 0 ? FILLER : bytes;
  }

  /** The next multiple of the alignment. */
  long padded(long size) {
    return Math.ceilDiv(size, alignment) * alignment;
  }

  /** The buffers of the views so far; none if there is no view. */
  List<PackedBuffer> buffers(long maxLength) {
    List<PackedBuffer> buffers = new ArrayList<>();
    List<Entry> members = new ArrayList<>();
    long length = 0;
    for (Entry row : views) {
      Entry view = Objects.requireNonNullElse(row, VACANT);
      long size = padded(bytes(view).size());
      if (length > 0 && length + size > maxLength) {
        buffers.add(new PackedBuffer(members, length, alignment));
        members = new ArrayList<>();
        length = 0;
      }
      members.add(view);
      length += size;
    }
    if (length > 0) {
      buffers.add(new PackedBuffer(members, length, alignment));
    }
    return buffers;
  }

  /** glTF's {@code bufferViews}. */
  List<Json> views(List<PackedBuffer> buffers) {
    List<Json> list = new ArrayList<>();
    long unpackedOffset = 0;
    for (int index = 0; index < buffers.size(); index++) {
      long offset = 0;
      for (Entry view : buffers.get(index).views()) {
        int size = bytes(view).size();
        long unpacked = MeshoptView.unpackedSize(view.json());
        JsonObject packed =
            placed(
                unpacked == 0
                    ? view.json()
                    : view.json().object("extensions").object(MeshoptView.EXTENSION),
                index,
                offset,
                size);
        list.add(
            unpacked == 0
                ? packed
                : placed(view.json(), buffers.size(), unpackedOffset, unpacked)
                    .update("extensions", all -> all.with(MeshoptView.EXTENSION, packed)));
        offset += padded(size);
        unpackedOffset += padded(unpacked);
      }
    }
    return list;
  }

  private static JsonObject placed(JsonObject range, int buffer, long offset, long length) {
    return range.with("buffer", buffer).with("byteOffset", offset).with("byteLength", length);
  }

  /** How many bytes the compressed views unpack to. */
  long unpackedLength() {
    return views.stream()
        .mapToLong(view -> view == null ? 0 : padded(MeshoptView.unpackedSize(view.json())))
        .sum();
  }

  /** The last buffer, which holds nothing: it is where compressed views are said to lie. */
  Optional<JsonObject> fallback() {
    long length = unpackedLength();
    JsonObject marked = JsonObject.EMPTY.with("fallback", Json.of(true));
    return length == 0
        ? Optional.empty()
        : Optional.of(
            JsonObject.EMPTY
                .with("byteLength", length)
                .update("extensions", all -> all.with(MeshoptView.EXTENSION, marked)));
  }
}
