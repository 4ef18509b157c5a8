package dev.diorama.assets;

import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.Enumeration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.lwjgl.util.zstd.Zstd;

/** Zstandard frames, for what is too large to deflate in good time. Any thread may call it. */
public final class Zstandard {
  private static final int LARGEST_FRAME = 1 << 30;

  private Zstandard() {}

  /** One frame. Frames that are laid end to end are one stream. */
  public static Blob compress(Blob plain) {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer packed = arena.allocate(Zstd.ZSTD_compressBound(plain.size())).asByteBuffer();
      return OffHeap.toBlob(
          packed.limit(checked(Zstd.ZSTD_compress(packed, OffHeap.copy(plain, arena), 1))));
    }
  }

  /** The content of some frames, each of which is unpacked while the one before it is read. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
  public static InputStream stream(Blob frames) {
    ByteBuffer rest = OffHeap.copy(frames, Arena.ofAuto());
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          private @Nullable CompletableFuture<Blob> next = begin();

          private @Nullable CompletableFuture<Blob> begin() {
            if (!rest.hasRemaining()) {
              return null;
            }
            ByteBuffer frame =
                rest.slice(rest.position(), checked(Zstd.ZSTD_findFrameCompressedSize(rest)));
            rest.position(rest.position() + frame.remaining());
            return CompletableFuture.supplyAsync(() -> decompress(frame));
          }

          @Override
          public boolean hasMoreElements() {
            return next != null;
          }

          @Override
          public InputStream nextElement() {
            try {
              Blob content = Objects.requireNonNull(next).join();
              next = begin();
              return content.stream();
            } catch (CompletionException e) {
              throw e.getCause() instanceof Refusal refusal ? refusal : e;
            }
          }
        });
  }

  private static Blob decompress(ByteBuffer frame) {
    long size = Zstd.ZSTD_getFrameContentSize(frame);
    if (size < 0 || size > LARGEST_FRAME) {
      throw new Refusal("its compressed text is damaged.");
    }
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer plain = arena.allocate(size).asByteBuffer();
      return OffHeap.toBlob(plain.limit(checked(Zstd.ZSTD_decompress(plain, frame))));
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
