package dev.diorama.assets;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Immutable bytes, kept as they came. Two blobs are equal when their bytes are. */
public final class Blob {
  /** The largest file that is read: what one Java array holds. */
  public static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  private final ByteBuffer bytes;
  private volatile @Nullable String hash;

  private Blob(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  /** Takes the array over: the caller must not change it afterwards. */
  public static Blob of(byte[] bytes) {
    return new Blob(ByteBuffer.wrap(bytes));
  }

  /** A copy of the file, so that later changes to it do no harm. */
  public static Blob read(Path file) {
    return open(file, false);
  }

  /** The file itself, mapped. Only for one-shot commands: truncating it kills the process. */
  public static Blob map(Path file) {
    return open(file, true);
  }

  private static Blob open(Path file, boolean mapped) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new Refusal("Cannot read %s: it is not a file.".formatted(file));
    }
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      if (size > MAX_SIZE) {
        throw new Refusal("%s has %,d bytes, and the limit is 2 GiB.".formatted(file, size));
      }
      if (mapped) {
        return new Blob(
            channel.map(FileChannel.MapMode.READ_ONLY, 0, size, Arena.ofAuto()).asByteBuffer());
      }
      return of(Files.readAllBytes(file));
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }

  public int size() {
    return bytes.capacity();
  }

  /** A part of this blob, which shares its memory. */
  public Blob slice(int offset, int length) {
    return new Blob(bytes.slice(offset, length));
  }

  /** A new read-only, little-endian view of the bytes. It need not be direct. */
  public ByteBuffer buffer() {
    return bytes.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  public byte[] toArray() {
    return MemorySegment.ofBuffer(bytes).toArray(ValueLayout.JAVA_BYTE);
  }

  public void writeTo(OutputStream out) throws IOException {
    Channels.newChannel(out).write(buffer());
  }

  /** SHA-256, in hexadecimal. */
  public String hash() {
    String known = hash;
    if (known == null) {
      try {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(bytes.duplicate());
        known = HexFormat.of().formatHex(digest.digest());
        hash = known;
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Blob blob && bytes.equals(blob.bytes));
  }

  @Override
  public int hashCode() {
    return hash().hashCode();
  }
}
