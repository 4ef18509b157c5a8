package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.nio.ByteBuffer;

/** Reads a file's little-endian fields. A place past its end is refused as damage. */
final class HeaderReader {
  private final Blob file;
  private final ByteBuffer bytes;

  HeaderReader(Blob file) {
    this.file = file;
    bytes = file.buffer();
  }

  int u8(long at) {
    return Byte.toUnsignedInt(bytes.get(require(at, 1)));
  }

  int u16(long at) {
    return Short.toUnsignedInt(bytes.getShort(require(at, 2)));
  }

  int i32(long at) {
    return bytes.getInt(require(at, 4));
  }

  long u32(long at) {
    return Integer.toUnsignedLong(i32(at));
  }

  long i64(long at) {
    return bytes.getLong(require(at, 8));
  }

  Blob slice(long at, long length) {
    return file.slice(require(at, length), (int) length);
  }

  /** Returns the offset, if the file has that many bytes there. */
  int require(long at, long length) {
    if (at < 0 || length < 0 || length > file.size() - at) {
      throw Refusal.damaged("cut short");
    }
    return (int) at;
  }
}
