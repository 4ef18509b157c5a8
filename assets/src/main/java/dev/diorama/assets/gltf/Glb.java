package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.volume.FileSignature;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The two parts of a binary glTF file. A text file has only the first. */
record Glb(Blob json, @Nullable Blob binary) {
  static final int HEADER_BYTES = 12;
  static final int CHUNK_HEADER_BYTES = 8;
  static final int JSON = 0x4E4F534A;
  static final int BIN = 0x004E4942;
  private static final int MAGIC = 0x46546C67;
  private static final int VERSION = 2;

  /** Goes by the first bytes, whatever the file is called. */
  static Glb split(Blob file) {
    ByteBuffer bytes = file.buffer();
    if (file.size() < 4 || bytes.getInt(0) != MAGIC) {
      if (!FileSignature.isJsonObject(file)) {
        throw new Refusal(FileSignature.describe(file, "glTF"));
      }
      return new Glb(file, null);
    }
    need(file, HEADER_BYTES);
    if (bytes.getInt(4) != VERSION) {
      throw new Refusal("it is glTF %d, and only glTF 2 can be read.".formatted(bytes.getInt(4)));
    }
    long end = Integer.toUnsignedLong(bytes.getInt(8));
    need(file, end);
    Blob json = null;
    Blob binary = null;
    for (int at = HEADER_BYTES; at + (long) CHUNK_HEADER_BYTES <= end; ) {
      long length = Integer.toUnsignedLong(bytes.getInt(at));
      int type = bytes.getInt(at + 4);
      at += CHUNK_HEADER_BYTES;
      need(file, at + length);
      Blob chunk = file.slice(at, (int) length);
      json = json == null && type == JSON ? chunk : json;
      binary = binary == null && type == BIN ? chunk : binary;
      at += chunk.size();
    }
    if (json == null) {
      throw new Refusal("it has no JSON chunk.");
    }
    // A slice keeps the whole file in memory, and a large scene's JSON far outweighs its vertices.
    return new Glb(
        json, binary != null && binary.size() < json.size() ? Blob.of(binary.toArray()) : binary);
  }

  private static void need(Blob file, long size) {
    if (size > file.size()) {
      throw new Refusal(
          "it is cut short: it should have %d bytes, and has %d.".formatted(size, file.size()));
    }
  }

  /** The file's header, and that of its JSON chunk. */
  static ByteBuffer header(long fileLength, long jsonLength) {
    return words(MAGIC, VERSION, (int) fileLength, (int) jsonLength, JSON);
  }

  static ByteBuffer words(int... words) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return bytes;
  }

  /** The bytes that bring a length up to a multiple of four. */
  static int padding(long length) {
    return (int) (-length & 3);
  }
}
