package dev.diorama.assets;

import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import org.lwjgl.util.zstd.ZSTDInBuffer;
import org.lwjgl.util.zstd.ZSTDOutBuffer;
import org.lwjgl.util.zstd.Zstd;

/** Zstandard frames, for what is too large to deflate in good time. Any thread may call it. */
public final class Zstandard {

  private Zstandard() {}

  /** One frame. Frames that are laid end to end are one stream. */
  public static Blob compress(Blob plain) {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer packed = arena.allocate(Zstd.ZSTD_compressBound(plain.size())).asByteBuffer();
      return OffHeap.toBlob(
          packed.limit(checked(Zstd.ZSTD_compress(packed, OffHeap.copy(plain, arena), 1))));
    }
  }

  /** The content of some frames, which is unpacked as it is read. Close it. */
  public static InputStream stream(Blob frames) {
    return new DecompressingStream(frames);
  }

  private static final class DecompressingStream extends InputStream {
    private final Arena arena = Arena.ofConfined();
    private final ByteBuffer block =
        arena.allocate(Zstd.ZSTD_DStreamOutSize()).asByteBuffer().limit(0);
    private final ZSTDInBuffer in =
        ZSTDInBuffer.create(arena.allocate(ZSTDInBuffer.SIZEOF, Long.BYTES).address());
    private final ZSTDOutBuffer out =
        ZSTDOutBuffer.create(arena.allocate(ZSTDOutBuffer.SIZEOF, Long.BYTES).address());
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

  private static int checked(long result) {
    if (Zstd.ZSTD_isError(result)) {
      throw new Refusal(
          "its compressed text is damaged (%s).".formatted(Zstd.ZSTD_getErrorName(result)));
    }
    return (int) result;
  }
}
