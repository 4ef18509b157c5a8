package dev.diorama.assets.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** DirectDraw Surface files, with the old header or the one of Direct3D 10. */
final class Dds {
  private static final int HAS_ALPHA = 0x1;
  private static final int HAS_CODE = 0x4;
  private static final int IS_COLOUR = 0x40;
  private static final int IS_GREY = 0x20000;
  private static final int IS_CUBE_OR_VOLUME = 0x200 | 0x200000;
  private static final int BC4_SIGNED = 81;
  private static final int BC5_SIGNED = 84;

  private Dds() {}

  static ImageDecoder open(Blob file) {
    HeaderReader header = new HeaderReader(file);
    Size size = Images.checkedSize(header.u32(16), header.u32(12));
    boolean coded = (header.i32(80) & HAS_CODE) != 0;
    String code = coded ? header.slice(84, 4).text(US_ASCII) : "";
    boolean extended = code.equals("DX10");
    if ((header.i32(112) & IS_CUBE_OR_VOLUME) != 0 || (extended && header.u32(140) > 1)) {
      throw ImageDecoder.unsupported("a cube map, a volume or an array");
    }
    int dxgiFormat = extended ? header.i32(128) : coded ? dxgiFormat(code) : 0;
    PixelEncoding encoding = coded ? encoding(dxgiFormat) : packing(header);
    boolean signed = dxgiFormat == BC4_SIGNED || dxgiFormat == BC5_SIGNED;

    List<Supplier<Blob>> levels = new ArrayList<>();
    int count = GpuTextureDecoder.checkedLevelCount(header.u32(28), size);
    long at = extended ? 148 : 128;
    for (int level = 0; level < count; level++) {
      Blob bytes = header.slice(at, encoding.bytes(size.mipmap(level)));
      levels.add(() -> signed ? unsigned(bytes) : bytes);
      at += bytes.size();
    }
    return new GpuTextureDecoder(size, encoding, levels);
  }

  private static int dxgiFormat(String code) {
    return switch (code) {
      case "DXT1" -> 71;
      case "DXT3" -> 74;
      case "DXT5" -> 77;
      case "ATI1", "BC4U" -> 80;
      case "BC4S" -> BC4_SIGNED;
      case "ATI2", "BC5U" -> 83;
      case "BC5S" -> BC5_SIGNED;
      case "$\0\0\0" -> 11;
      default -> throw ImageDecoder.unsupported("DDS of the kind " + code.replaceAll("\\W", "?"));
    };
  }

  private static PixelEncoding encoding(int dxgiFormat) {
    return switch (dxgiFormat) {
      case 11 -> PackedPixelFormat.RGBA16;
      case 27, 28, 29 -> PackedPixelFormat.RGBA;
      case 49 -> PackedPixelFormat.RG;
      case 56 -> PackedPixelFormat.GREY16;
      case 61 -> PackedPixelFormat.GREY;
      case 70, 71, 72 -> BlockFormat.BC1;
      case 73, 74, 75 -> BlockFormat.BC2;
      case 76, 77, 78 -> BlockFormat.BC3;
      case 79, 80, BC4_SIGNED -> BlockFormat.BC4;
      case 82, 83, BC5_SIGNED -> BlockFormat.BC5;
      case 85 -> PackedPixelFormat.RGB565;
      case 87, 90, 91 -> PackedPixelFormat.BGRA;
      case 88, 92, 93 -> PackedPixelFormat.BGRX;
      case 97, 98, 99 -> BlockFormat.BC7;
      default -> throw ImageDecoder.unsupported("DDS of DXGI format " + dxgiFormat);
    };
  }

  private static PackedPixelFormat packing(HeaderReader header) {
    int flags = header.i32(80);
    int bits = header.i32(88);
    if ((flags & (IS_COLOUR | IS_GREY)) == 0 || bits < 8 || bits > 32 || bits % 8 != 0) {
      throw ImageDecoder.unsupported("DDS that is neither grey nor RGB of 8 to 32 bits");
    }
    long alpha = (flags & HAS_ALPHA) == 0 ? 0 : header.u32(104);
    if ((flags & IS_COLOUR) != 0) {
      return new PackedPixelFormat(
          bits / 8, header.u32(92), header.u32(96), header.u32(100), alpha);
    }
    // Some writers put a grey image's masks outside its pixels, so they are taken from its depth.
    long all = (1L << bits) - 1;
    long grey = alpha == 0 ? all : all >> (bits / 2);
    return new PackedPixelFormat(bits / 8, grey, grey, grey, all ^ grey);
  }

  /**
   * Converts signed BC4 or BC5 blocks. Shifting their endpoints from -128..127 to 0..255 shifts the
   * interpolated values too.
   */
  private static Blob unsigned(Blob level) {
    byte[] blocks = level.toArray();
    for (int at = 0; at < blocks.length; at += 8) {
      blocks[at] ^= Byte.MIN_VALUE;
      blocks[at + 1] ^= Byte.MIN_VALUE;
    }
    return Blob.of(blocks);
  }
}
