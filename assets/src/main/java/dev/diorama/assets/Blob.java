package dev.diorama.assets;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.util.ByteArrayBuilder;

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

  /** Text, as UTF-8. */
  public static Blob of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  /** What something writes. */
  public static Blob collect(AtomicFile.Content<OutputStream> content) {
    return of(bytesOf(content));
  }

  /** The same as an array of the caller's own. */
  public static byte[] bytesOf(AtomicFile.Content<OutputStream> content) {
    ByteArrayBuilder bytes = new ByteArrayBuilder(1 << 16);
    try {
      content.writeTo(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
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
      checkSize(file, size);
      if (mapped) {
        return new Blob(
            channel.map(FileChannel.MapMode.READ_ONLY, 0, size, Arena.ofAuto()).asByteBuffer());
      }
      // Outside the heap, where the collector need not stop the program to move them.
      ByteBuffer bytes = ByteBuffer.allocateDirect((int) size);
      for (int read = 0; read >= 0 && bytes.hasRemaining(); ) {
        read = channel.read(bytes);
      }
      return new Blob(bytes.flip().slice());
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }

  /** Refuses a file that is too large to be a blob. */
  public static void checkSize(Path file, long size) {
    if (size > MAX_SIZE) {
      throw new Refusal("%s has %,d bytes, and the limit is 2 GiB.".formatted(file, size));
    }
  }

  public int size() {
    return bytes.capacity();
  }

  /** A part of this blob, which shares its memory. */
  public Blob slice(int offset, int length) {
    return new Blob(bytes.slice(offset, length));
  }

  /** The first {@code maxBytes}, or all of a shorter blob. It shares this one's memory. */
  public Blob prefix(int maxBytes) {
    return slice(0, Math.min(size(), maxBytes));
  }

  /** A new read-only, little-endian view of the bytes. It need not be direct. */
  public ByteBuffer buffer() {
    return bytes.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  public byte[] toArray() {
    return MemorySegment.ofBuffer(bytes).toArray(ValueLayout.JAVA_BYTE);
  }

  /** The bytes as UTF-8, with a replacement character for any that are not. */
  public String text() {
    return text(StandardCharsets.UTF_8);
  }

  public String text(Charset charset) {
    return new String(toArray(), charset);
  }

  /** The numbers, little-endian. */
  public static Blob ofInts(int... numbers) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.multiplyExact(numbers.length, Integer.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(numbers);
    return new Blob(bytes);
  }

  public static Blob ofFloats(float... numbers) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.multiplyExact(numbers.length, Float.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(numbers);
    return new Blob(bytes);
  }

  public int[] ints() {
    int[] numbers = new int[size() / Integer.BYTES];
    buffer().asIntBuffer().get(numbers);
    return numbers;
  }

  public float[] floats() {
    float[] numbers = new float[size() / Float.BYTES];
    buffer().asFloatBuffer().get(numbers);
    return numbers;
  }

  public InputStream stream() {
    return stream(buffer());
  }

  /** Reads from the buffer's position on, which the caller may move between reads. */
  public static InputStream stream(ByteBuffer rest) {
    return new InputStream() {
      @Override
      public int read() {
        return rest.hasRemaining() ? Byte.toUnsignedInt(rest.get()) : -1;
      }

      @Override
      public int read(byte[] into, int offset, int length) {
        int count = Math.min(length, rest.remaining());
        rest.get(into, offset, count);
        return count == 0 && length > 0 ? -1 : count;
      }
    };
  }

  public void writeTo(OutputStream out) throws IOException {
    ByteBuffer rest = buffer();
    byte[] block = new byte[Math.min(size(), 1 << 16)];
    while (rest.hasRemaining()) {
      int count = Math.min(block.length, rest.remaining());
      rest.get(block, 0, count);
      out.write(block, 0, count);
    }
  }

  /** SHA-256, in hexadecimal. */
  public String hash() {
    String known = hash;
    if (known == null) {
      MessageDigest digest = sha256();
      digest.update(bytes.duplicate());
      known = HexFormat.of().formatHex(digest.digest());
      hash = known;
    }
    return known;
  }

  /** The hash of what is written, which need not fit in memory. */
  public static String hash(AtomicFile.Content<OutputStream> content) throws IOException {
    MessageDigest digest = sha256();
    content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Blob blob && bytes.equals(blob.bytes));
  }

  /** Hashes a sample of the bytes and all of the last 32, where a PNG has its pixels' checksum. */
  @Override
  public int hashCode() {
    int tail = Math.max(0, size() - 32);
    int code = 31 * size() + bytes.slice(tail, size() - tail).hashCode();
    for (long at = 0; at < tail; at += tail / 256 | 1) {
      code = 31 * code + bytes.get((int) at);
    }
    return code;
  }
}
