package dev.diorama.assets;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.util.zstd.ZSTDInBuffer;
import org.lwjgl.util.zstd.ZSTDOutBuffer;
import org.lwjgl.util.zstd.Zstd;

/** Zstandard frames, for what is too large to deflate in good time. Any thread may call it. */
public final class Zstandard {

  private Zstandard() {}

  /** One frame. Frames that are laid end to end are one stream. */
  public static Blob compress(Blob plain) {
    return compress(plain::writeTo);
  }

  /** The same for content that is packed as it is written. */
  public static Blob compress(AtomicFile.Content<OutputStream> plain) {
    try (CompressingStream out = new CompressingStream()) {
      plain.writeTo(out);
      return out.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The content of some frames, which is unpacked as it is read. Close it. */
  public static InputStream stream(Blob frames) {
    return new DecompressingStream(frames);
  }

  /** Cuts a stream into its frames, each of which can be unpacked alone. */
  public static List<Blob> frames(Blob stream) {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer rest = OffHeap.copy(stream, arena);
      List<Blob> frames = new ArrayList<>();
      while (rest.hasRemaining()) {
        int size = checked(Zstd.ZSTD_findFrameCompressedSize(rest));
        frames.add(stream.slice(rest.position(), size));
        rest.position(rest.position() + size);
      }
      return frames;
    }
  }

  private static final class CompressingStream extends OutputStream {
    private final Arena arena = Arena.ofConfined();
    private final ByteBuffer plain = arena.allocate(Zstd.ZSTD_CStreamInSize()).asByteBuffer();
    private final ByteBuffer packed = arena.allocate(Zstd.ZSTD_CStreamOutSize()).asByteBuffer();
    private final ZSTDInBuffer in = inBuffer(arena);
    private final ZSTDOutBuffer out = outBuffer(arena);
    private final ByteArrayOutputStream frame = new ByteArrayOutputStream();
    private final long context = Zstd.ZSTD_createCCtx();

    CompressingStream() {
      checked(Zstd.ZSTD_CCtx_setParameter(context, Zstd.ZSTD_c_compressionLevel, 1));
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int done = 0, count; done < length; done += count) {
        if (!plain.hasRemaining()) {
          drain(Zstd.ZSTD_e_continue);
        }
        count = Math.min(length - done, plain.remaining());
        plain.put(bytes, offset + done, count);
      }
    }

    Blob finish() {
      drain(Zstd.ZSTD_e_end);
      return Blob.of(frame.toByteArray());
    }

    private void drain(int directive) {
      in.set(plain.flip(), 0);
      int unflushed;
      do {
        unflushed = checked(Zstd.ZSTD_compressStream2(context, out.set(packed, 0), in, directive));
        frame.writeBytes(OffHeap.toBlob(packed.slice(0, (int) out.pos())).toArray());
      } while (unflushed > 0 || in.pos() < in.size());
      plain.clear();
    }

    @Override
    public void close() {
      Zstd.ZSTD_freeCCtx(context);
      arena.close();
    }
  }

  private static final class DecompressingStream extends InputStream {
    private final Arena arena = Arena.ofConfined();
    private final ByteBuffer block =
        arena.allocate(Zstd.ZSTD_DStreamOutSize()).asByteBuffer().limit(0);
    private final ZSTDInBuffer in = inBuffer(arena);
    private final ZSTDOutBuffer out = outBuffer(arena);
    private final long context = Zstd.ZSTD_createDCtx();
    private boolean isInFrame;

    DecompressingStream(Blob frames) {
      in.set(OffHeap.copy(frames, arena), 0);
    }

    @Override
    public int read() {
      return fill() ? Byte.toUnsignedInt(block.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (length > 0 && !fill()) {
        return -1;
      }
      int count = Math.min(length, block.remaining());
      block.get(into, offset, count);
      return count;
    }

    /** Whether there are more bytes. */
    private boolean fill() {
      while (!block.hasRemaining() && (isInFrame || in.pos() < in.size())) {
        isInFrame = checked(Zstd.ZSTD_decompressStream(context, out.set(block.clear(), 0), in)) > 0;
        block.limit((int) out.pos());
        if (isInFrame && out.pos() == 0 && in.pos() == in.size()) {
          throw new Refusal("its compressed text is cut short.");
        }
      }
      return block.hasRemaining();
    }

    @Override
    public void close() {
      if (arena.scope().isAlive()) {
        Zstd.ZSTD_freeDCtx(context);
        arena.close();
      }
    }
  }

  private static ZSTDInBuffer inBuffer(Arena arena) {
    return ZSTDInBuffer.create(arena.allocate(ZSTDInBuffer.SIZEOF, Long.BYTES).address());
  }

  private static ZSTDOutBuffer outBuffer(Arena arena) {
    return ZSTDOutBuffer.create(arena.allocate(ZSTDOutBuffer.SIZEOF, Long.BYTES).address());
  }

  private static int checked(long result) {
    if (Zstd.ZSTD_isError(result)) {
      throw new Refusal(
          "its compressed text is damaged (%s).".formatted(Zstd.ZSTD_getErrorName(result)));
    }
    return (int) result;
  }
}
