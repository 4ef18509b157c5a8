package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImageWrite;
import org.lwjgl.system.MemoryUtil;

/**
 * Decodes and encodes image files. Any thread may call it. Its refusals are clauses, to which
 * {@link Refusal#in} adds the image's name.
 */
public final class Images {
  /** The longest side that is decoded, in pixels. */
  public static final int MAX_SIDE = 16_384;

  /** An image's width and height in pixels. */
  public record Size(int width, int height) {
    public Size mipmap(int level) {
      return new Size(Math.max(width >> level, 1), Math.max(height >> level, 1));
    }
  }

  private Images() {}

  /** The size that a header states, if it is within the limits. */
  public static Size checkedSize(long width, long height) {
    if (width > MAX_SIDE || height > MAX_SIDE) {
      throw new Refusal(
          "it is %d x %d pixels, and the limit is %d a side.".formatted(width, height, MAX_SIDE));
    }
    if (width < 1 || height < 1) {
      throw Refusal.damaged("%d x %d pixels".formatted(width, height));
    }
    return new Size((int) width, (int) height);
  }

  /**
   * The size, with nothing decoded. It refuses a file whose header {@link #decode} would refuse.
   */
  public static Size size(Blob file) {
    return open(file).size();
  }

  public static Pixels decode(Blob file) {
    return open(file).decode();
  }

  /**
   * The red or grey of each pixel, from 0 to 65,535. Only a PNG can have more than eight bits of
   * it.
   */
  public static char[] decodeRed16(Blob file) {
    return open(file).red16();
  }

  /** The file's pixels, if a GPU can sample them while they are compressed. Basis becomes BC7. */
  public static Optional<MipChain> blocks(Blob file) {
    return open(file).blocks();
  }

  /** Whether it says that it is a KTX2 file of Basis Universal pixels. This refuses nothing. */
  public static boolean isBasis(Blob file) {
    return ImageFormat.KTX2.matches(file) && Ktx2.isBasis(file);
  }

  private static ImageDecoder open(Blob file) {
    return ImageFormat.of(file)
        .orElseThrow(() -> new Refusal("it is not a PNG, JPEG, WebP, KTX2, DDS, BMP or TGA image."))
        .open(file);
  }

  public static Blob encodePng(Pixels pixels) {
    return encodePng(pixels.size(), pixels.rgba(), 4);
  }

  /** Of the red channel alone. */
  public static Blob encodeGreyPng(Pixels pixels) {
    byte[] grey = new byte[pixels.rgba().length / 4];
    for (int i = 0; i < grey.length; i++) {
      grey[i] = pixels.rgba()[4 * i];
    }
    return encodePng(pixels.size(), grey, 1);
  }

  private static Blob encodePng(Size size, byte[] samples, int channels) {
    return encode(
        samples,
        (sink, copy) ->
            STBImageWrite.stbi_write_png_to_func(
                sink, 0, size.width(), size.height(), channels, copy, 0));
  }

  /** Without its alpha. The quality is from 1 to 100. */
  public static Blob encodeJpeg(Pixels pixels, int quality) {
    return encode(
        pixels.rgba(),
        (sink, rgba) ->
            STBImageWrite.stbi_write_jpg_to_func(
                    sink, 0, pixels.width(), pixels.height(), 4, rgba, quality)
                != 0);
  }

  /** The JPEG writer hands over one byte at a time, so a call must make no objects. */
  private static void append(long address, int size, ByteArrayOutputStream file) {
    for (int at = 0; at < size; at++) {
      file.write(MemoryUtil.memGetByte(address + at));
    }
  }

  private static Blob encode(byte[] samples, BiPredicate<STBIWriteCallback, ByteBuffer> writer) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (Arena arena = Arena.ofConfined();
        STBIWriteCallback sink =
            STBIWriteCallback.create((_, data, size) -> append(data, size, file))) {
      if (!writer.test(sink, OffHeap.copy(Blob.of(samples), arena))) {
        throw new Refusal("There is not enough memory to write the picture.");
      }
    }
    return Blob.of(file.toByteArray());
  }
}
