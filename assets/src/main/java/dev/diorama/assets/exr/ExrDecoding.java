package dev.diorama.assets.exr;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import java.lang.foreign.Arena;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Pointer;
import org.lwjgl.util.tinyexr.EXRHeader;
import org.lwjgl.util.tinyexr.EXRImage;
import org.lwjgl.util.tinyexr.EXRTile;
import org.lwjgl.util.tinyexr.EXRVersion;
import org.lwjgl.util.tinyexr.TinyEXR;

/** Decodes an OpenEXR file, in a child process only. TinyEXR reads every compression but DWA. */
public final class ExrDecoding {
  private final ExrHeader header;
  private final ExrRows listener;
  private final int[] chosen;
  private final float[][] rgba;

  /** Reads one row of a rectangle of pixels. */
  @FunctionalInterface
  interface RowSource {
    void read(int channel, int row, float[] into);
  }

  private ExrDecoding(ExrHeader header, ExrRows listener) {
    this.header = header;
    this.listener = listener;
    chosen = header.rgba();
    rgba = new float[4][header.size().width()];
    Arrays.fill(rgba[3], 1);
  }

  public static void decode(Blob file, ExrRows listener) {
    ExrHeader header = ExrHeader.of(file);
    ExrDecoding decoding = new ExrDecoding(header, listener);
    try {
      if (header.compression() == ExrHeader.DWAA || header.compression() == ExrHeader.DWAB) {
        decoding.decodeDwa(file);
      } else {
        decoding.decodeNatively(file);
      }
    } catch (IndexOutOfBoundsException
        | BufferUnderflowException
        | IllegalArgumentException
        | ArithmeticException
        | NegativeArraySizeException _) {
      throw Refusal.damaged("it is cut short, or its parts do not fit");
    }
  }

  private void emit(int left, int top, int width, int height, RowSource source) {
    Objects.checkFromIndexSize(left, width, header.size().width());
    Objects.checkFromIndexSize(top, height, header.size().height());
    for (int row = 0; row < height; row++) {
      for (int i = 0; i < 4 && chosen[i] >= 0; i++) {
        float[] numbers = rgba[i];
        source.read(chosen[i], row, numbers);
        // A sun that is too bright for a half is infinite.
        for (int x = 0; x < width; x++) {
          numbers[x] = Float.isFinite(numbers[x]) ? numbers[x] : numbers[x] > 0 ? 65_504 : 0;
        }
      }
      listener.accept(left, top + row, width, rgba);
    }
  }

  /** The first entries in the table of chunks are those of the largest level, row by row. */
  private void decodeDwa(Blob file) {
    Images.Size size = header.size();
    Images.Size chunk =
        Objects.requireNonNullElse(
            header.tile(),
            new Images.Size(size.width(), header.compression() == ExrHeader.DWAA ? 32 : 256));
    ByteBuffer table = file.buffer().position(header.length());
    for (int top = 0; top < size.height(); top += chunk.height()) {
      for (int left = 0; left < size.width(); left += chunk.width()) {
        // A chunk begins with its place, which the table's order has told already.
        int at = Math.toIntExact(table.getLong() + (header.tile() == null ? 4 : 16));
        int width = Math.min(chunk.width(), size.width() - left);
        int height = Math.min(chunk.height(), size.height() - top);
        float[][] planes =
            DwaChunk.decode(
                file.slice(at + Integer.BYTES, table.getInt(at)), header.channels(), width, height);
        emit(
            left,
            top,
            width,
            height,
            (channel, row, into) -> System.arraycopy(planes[channel], row * width, into, 0, width));
      }
    }
  }

  private void decodeNatively(Blob file) {
    try (Arena arena = Arena.ofConfined();
        MemoryStack stack = MemoryStack.stackPush()) {
      ByteBuffer bytes = OffHeap.copy(file, arena);
      PointerBuffer error = stack.callocPointer(1);
      EXRVersion version = EXRVersion.calloc(stack);
      EXRHeader parsed = EXRHeader.calloc(stack);
      EXRImage image = EXRImage.calloc(stack);
      try {
        check(TinyEXR.ParseEXRVersionFromMemory(version, bytes), error);
        check(TinyEXR.ParseEXRHeaderFromMemory(parsed, version, bytes, error), error);
        check(TinyEXR.LoadEXRImageFromMemory(image, parsed, bytes, error), error);
        if (image.num_channels() != header.channels().size()) {
          throw Refusal.damaged("its channels are listed twice");
        }
        EXRTile.Buffer tiles = image.tiles();
        if (tiles == null) {
          emit(
              0,
              0,
              image.width(),
              image.height(),
              planes(image.address() + EXRImage.IMAGES, image.width(), image.width()));
        } else {
          for (EXRTile tile : tiles) {
            emit(
                tile.offset_x() * parsed.tile_size_x(),
                tile.offset_y() * parsed.tile_size_y(),
                tile.width(),
                tile.height(),
                planes(tile.address() + EXRTile.IMAGES, parsed.tile_size_x(), tile.width()));
          }
        }
      } finally {
        TinyEXR.FreeEXRImage(image);
        TinyEXR.FreeEXRHeader(parsed);
      }
    }
  }

  /** {@code member} is where a struct has its pointer to one plane for each channel. */
  private RowSource planes(long member, int stride, int width) {
    return (channel, row, into) -> {
      ExrHeader.ExrChannel type = header.channels().get(channel);
      long plane =
          MemoryUtil.memGetAddress(
              MemoryUtil.memGetAddress(member) + (long) channel * Pointer.POINTER_SIZE);
      ByteBuffer data =
          MemoryUtil.memByteBuffer(
              plane + (long) row * stride * type.bytes(), width * type.bytes());
      for (int x = 0; x < width; x++) {
        into[x] = type.value(data, x * type.bytes());
      }
    };
  }

  private static void check(int status, PointerBuffer error) {
    if (status != TinyEXR.TINYEXR_SUCCESS) {
      String cause =
          error.get(0) == MemoryUtil.NULL ? "error " + status : MemoryUtil.memASCII(error.get(0));
      TinyEXR.nFreeEXRErrorMessage(error.get(0));
      throw Refusal.damaged(
          "%.100s".formatted(cause.replaceAll("[^ -~]+", " ").strip().replaceFirst("\\.$", "")));
    }
  }
}
