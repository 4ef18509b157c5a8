package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images.Size;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.stream.IntStream;
import org.lwjgl.stb.STBImage;

/**
 * A file that stb_image decodes. It does not notice the end of a BMP or TGA, and would hand out
 * whatever was in memory, so their lengths are checked here.
 */
record StbDecoder(Blob file, Size size) implements ImageDecoder {
  /** "IHDR", as a little-endian number. */
  private static final int PNG_HEADER_CHUNK = 0x52444849;

  static ImageDecoder png(Blob file) {
    HeaderReader header = new HeaderReader(file);
    if (header.i32(12) != PNG_HEADER_CHUNK) {
      return scanned(file);
    }
    long width = Integer.toUnsignedLong(Integer.reverseBytes(header.i32(16)));
    long height = Integer.toUnsignedLong(Integer.reverseBytes(header.i32(20)));
    return new StbDecoder(file, Images.checkedSize(width, height));
  }

  /** For a file whose size is not at a fixed place. */
  static ImageDecoder scanned(Blob file) {
    int[] width = {0};
    int[] height = {0};
    try (Arena arena = Arena.ofConfined()) {
      if (!STBImage.stbi_info_from_memory(OffHeap.copy(file, arena), width, height, new int[1])) {
        throw Refusal.damaged("its header cannot be read");
      }
    }
    return new StbDecoder(file, Images.checkedSize(width[0], height[0]));
  }

  static ImageDecoder bmp(Blob file) {
    HeaderReader header = new HeaderReader(file);
    boolean oldest = header.i32(14) == 12;
    // The height is negative where the rows run from the top.
    Size size =
        oldest
            ? Images.checkedSize(header.u16(18), header.u16(20))
            : Images.checkedSize(header.i32(18), Math.abs((long) header.i32(22)));
    int compression = oldest ? 0 : header.i32(30);
    if (compression != 0 && compression != 3) {
      throw ImageDecoder.unsupported("a compressed BMP");
    }
    long rowBytes = Math.ceilDiv((long) size.width() * header.u16(oldest ? 24 : 28), 32) * 4;
    header.require(header.u32(10), rowBytes * size.height());
    return new StbDecoder(file, size);
  }

  static boolean isBmp(HeaderReader header) {
    return header.u16(0) == 0x4d42
        && switch (header.i32(14)) {
          case 12, 40, 56, 108, 124 -> true;
          default -> false;
        };
  }

  static ImageDecoder tga(Blob file) {
    HeaderReader header = new HeaderReader(file);
    Size size = Images.checkedSize(header.u16(12), header.u16(14));
    int paletteBytes = header.u8(1) * header.u16(5) * Math.ceilDiv(header.u8(7), 8);
    long at = 18L + header.u8(0) + paletteBytes;
    long pixelBytes = Math.ceilDiv(header.u8(16), 8);
    long pixels = (long) size.width() * size.height();
    if (header.u8(2) < 8) {
      at += pixels * pixelBytes;
    } else {
      while (pixels > 0) {
        int packet = header.u8(at);
        int run = (packet & 127) + 1;
        at += 1 + pixelBytes * (packet < 128 ? run : 1);
        pixels -= run;
      }
    }
    header.require(0, at);
    return new StbDecoder(file, size);
  }

  /** TGA has no signature, but few other files begin with so many fields that agree. */
  static boolean isTga(HeaderReader header) {
    int depth = header.u8(16);
    boolean agrees =
        switch (header.u8(2)) {
          case 1, 9 -> header.u8(1) == 1 && depth == 8 && isTgaColourDepth(header.u8(7));
          case 2, 10 -> header.u8(1) == 0 && isTgaColourDepth(depth);
          case 3, 11 -> header.u8(1) == 0 && (depth == 8 || depth == 16);
          default -> false;
        };
    return agrees && header.u16(12) > 0 && header.u16(14) > 0 && header.u8(17) < 64;
  }

  private static boolean isTgaColourDepth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
  }

  @Override
  public Pixels decode() {
    int[] width = {0};
    int[] height = {0};
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer decoded =
          STBImage.stbi_load_from_memory(OffHeap.copy(file, arena), width, height, new int[1], 4);
      if (decoded == null) {
        throw Refusal.damaged(String.valueOf(STBImage.stbi_failure_reason()));
      }
      try {
        byte[] rgba = new byte[width[0] * height[0] * 4];
        decoded.get(0, rgba);
        if (mayLeaveAlphaBlank()) {
          fillBlankAlpha(rgba);
        }
        return new Pixels(width[0], height[0], rgba);
      } finally {
        STBImage.stbi_image_free(decoded);
      }
    }
  }

  @Override
  public char[] red16() {
    int[] channels = {0};
    try (Arena arena = Arena.ofConfined()) {
      ShortBuffer decoded =
          STBImage.stbi_load_16_from_memory(
              OffHeap.copy(file, arena), new int[1], new int[1], channels, 0);
      if (decoded == null) {
        throw Refusal.damaged(String.valueOf(STBImage.stbi_failure_reason()));
      }
      try {
        char[] red = new char[size.width() * size.height()];
        for (int i = 0; i < red.length; i++) {
          red[i] = (char) decoded.get(i * channels[0]);
        }
        return red;
      } finally {
        STBImage.stbi_image_free(decoded);
      }
    }
  }

  /** Some programs save an opaque TGA with a fourth byte of zero, and say that it has no alpha. */
  private boolean mayLeaveAlphaBlank() {
    return ImageFormat.TGA.matches(file) && (new HeaderReader(file).u8(17) & 15) == 0;
  }

  private static void fillBlankAlpha(byte[] rgba) {
    if (IntStream.range(0, rgba.length / 4).allMatch(pixel -> rgba[4 * pixel + 3] == 0)) {
      IntStream.range(0, rgba.length / 4).forEach(pixel -> rgba[4 * pixel + 3] = -1);
    }
  }
}
