package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The ways to compress blocks of 4 x 4 pixels that desktop GPUs sample directly. */
public enum BlockFormat implements PixelEncoding {
  BC1_OPAQUE(8, 131, 132),
  BC1(8, 133, 134),
  BC2(16, 135, 136),
  BC3(16, 137, 138),
  /** Grey, which a GPU gives in red alone. */
  BC4(8, 139, 139),
  /** A normal's X and Y. Decoding adds Z in blue, and a GPU does not. */
  BC5(16, 141, 141),
  BC7(16, 145, 146);

  private static final int OPAQUE = 0xff000000;

  private final int blockBytes;
  private final int linearCode;
  private final int srgbCode;

  BlockFormat(int blockBytes, int linearCode, int srgbCode) {
    this.blockBytes = blockBytes;
    this.linearCode = linearCode;
    this.srgbCode = srgbCode;
  }

  static Optional<BlockFormat> ofVkFormat(int code) {
    return Arrays.stream(values())
        .filter(f -> f.linearCode == code || f.srgbCode == code)
        .findAny();
  }

  /** Its {@code VkFormat}. BC4 and BC5 have no sRGB form, and give their linear one. */
  public int vkFormat(boolean srgb) {
    return srgb ? srgbCode : linearCode;
  }

  @Override
  public long bytes(Size size) {
    return (long) Math.ceilDiv(size.width(), 4) * Math.ceilDiv(size.height(), 4) * blockBytes;
  }

  @Override
  public Pixels decode(Size size, Blob level) {
    int width = size.width();
    byte[] rgba = new byte[width * size.height() * 4];
    IntBuffer out = ByteBuffer.wrap(rgba).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    ByteBuffer in = level.buffer();
    Bc7 bc7 = new Bc7();
    int[] block = new int[16];
    for (int y = 0; y < size.height(); y += 4) {
      for (int x = 0; x < width; x += 4) {
        long first = in.getLong();
        decodeBlock(first, blockBytes == 8 ? 0 : in.getLong(), block, bc7);
        for (int row = 0; row < Math.min(4, size.height() - y); row++) {
          for (int column = 0; column < Math.min(4, width - x); column++) {
            out.put((y + row) * width + x + column, block[row * 4 + column]);
          }
        }
      }
    }
    if (this == BC5) {
      PixelEncoding.completeNormals(rgba);
    }
    return new Pixels(width, size.height(), rgba);
  }

  /** Fills the block with pixels that have red in their lowest byte. */
  private void decodeBlock(long first, long second, int[] block, Bc7 bc7) {
    switch (this) {
      case BC1_OPAQUE -> decodeBc1(first, true, OPAQUE, block);
      case BC1 -> decodeBc1(first, true, 0, block);
      case BC2 -> {
        decodeBc1(second, false, 0, block);
        for (int i = 0; i < 16; i++) {
          block[i] = (block[i] & ~OPAQUE) | (((int) (first >>> (4 * i)) & 15) * 17) << 24;
        }
      }
      case BC3 -> {
        decodeBc1(second, false, 0, block);
        for (int i = 0; i < 16; i++) {
          block[i] = (block[i] & ~OPAQUE) | (bc4Value(first, i) << 24);
        }
      }
      case BC4 -> Arrays.setAll(block, i -> OPAQUE | (bc4Value(first, i) * 0x010101));
      case BC5 ->
          Arrays.setAll(block, i -> OPAQUE | bc4Value(first, i) | (bc4Value(second, i) << 8));
      case BC7 -> bc7.decode(first, second, block);
    }
  }

  /**
   * Two 5:6:5 endpoints and a two-bit index for each pixel. In BC1, endpoints in rising order
   * select punch-through mode, where index 3 is {@code black}, either opaque or transparent.
   */
  private static void decodeBc1(long bits, boolean allowsPunchThrough, int black, int[] block) {
    int first = (int) bits & 0xffff;
    int second = (int) bits >>> 16;
    int a = widen(first);
    int b = widen(second);
    boolean punchThrough = allowsPunchThrough && first <= second;
    int[] palette = {a, b, mix(a, b, punchThrough ? 1 : 2), punchThrough ? black : mix(b, a, 2)};
    for (int i = 0; i < 16; i++) {
      block[i] = palette[(int) (bits >>> (32 + 2 * i)) & 3];
    }
  }

  private static int widen(int rgb565) {
    return OPAQUE
        | Bc7.widen(rgb565 >> 11, 5)
        | (Bc7.widen((rgb565 >> 5) & 63, 6) << 8)
        | (Bc7.widen(rgb565 & 31, 5) << 16);
  }

  /** So many parts of {@code a} to one of {@code b}. */
  private static int mix(int a, int b, int parts) {
    int mixed = OPAQUE;
    for (int shift = 0; shift < 24; shift += 8) {
      mixed |= ((((a >> shift) & 255) * parts + ((b >> shift) & 255)) / (parts + 1)) << shift;
    }
    return mixed;
  }

  /**
   * Two 8-bit endpoints and a three-bit index for each pixel. With endpoints in rising order, the
   * last two indices mean 0 and 255.
   */
  private static int bc4Value(long bits, int pixel) {
    int a = (int) bits & 255;
    int b = (int) (bits >> 8) & 255;
    int index = (int) (bits >>> (16 + 3 * pixel)) & 7;
    int steps = a > b ? 7 : 5;
    if (index < 2) {
      return index == 0 ? a : b;
    }
    return index > steps ? (index - 6) * 255 : (a * (steps + 1 - index) + b * (index - 1)) / steps;
  }
}
