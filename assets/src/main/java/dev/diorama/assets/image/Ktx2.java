package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images.Size;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.InflaterInputStream;
import org.lwjgl.util.zstd.Zstd;

/** KTX 2 files. Plain ones are read here, and libktx transcodes those of Basis Universal pixels. */
final class Ktx2 {
  private static final int HEADER_BYTES = 80;
  private static final int LEVEL_BYTES = 24;
  private static final int UNCOMPRESSED = 0;
  private static final int ZSTANDARD = 2;
  private static final int ZLIB = 3;

  private Ktx2() {}

  /** Basis has no Vulkan format until it is transcoded. */
  static boolean isBasis(Blob file) {
    return file.size() >= HEADER_BYTES && new HeaderReader(file).i32(12) == 0;
  }

  static ImageDecoder open(Blob file) {
    HeaderReader header = new HeaderReader(file);
    Size size = Images.checkedSize(header.u32(20), Math.max(header.u32(24), 1));
    if (header.u32(28) > 1 || header.u32(32) > 1 || header.u32(36) > 1) {
      throw ImageDecoder.unsupported("a cube map, a volume or an array");
    }
    int count = GpuTextureDecoder.checkedLevelCount(header.u32(40), size);
    List<Blob> stored = new ArrayList<>();
    for (int level = 0; level < count; level++) {
      int entry = HEADER_BYTES + level * LEVEL_BYTES;
      stored.add(header.slice(header.i64(entry), header.i64(entry + 8)));
    }

    if (isBasis(file)) {
      return BasisDecoder.open(
          file, size, count, new HeaderReader(header.slice(header.u32(48), header.u32(52))));
    }
    PixelEncoding encoding = encoding(header.i32(12));
    // Only plain files are turned and swizzled: glTF takes a Basis file as it is stored.
    return Ktx2Layout.around(
        new GpuTextureDecoder(size, encoding, levels(stored, header.i32(44), size, encoding)),
        header.slice(header.u32(56), header.u32(60)));
  }

  private static PixelEncoding encoding(int vkFormat) {
    return switch (vkFormat) {
      case 4 -> PackedPixelFormat.RGB565;
      case 9, 15 -> PackedPixelFormat.GREY;
      case 16, 22 -> PackedPixelFormat.RG;
      case 23, 29 -> PackedPixelFormat.RGB;
      case 30, 36 -> PackedPixelFormat.BGR;
      case 37, 43 -> PackedPixelFormat.RGBA;
      case 44, 50 -> PackedPixelFormat.BGRA;
      case 70 -> PackedPixelFormat.GREY16;
      case 91 -> PackedPixelFormat.RGBA16;
      default ->
          BlockFormat.ofVkFormat(vkFormat)
              .orElseThrow(() -> ImageDecoder.unsupported("KTX2 of Vulkan format " + vkFormat));
    };
  }

  private static List<Supplier<Blob>> levels(
      List<Blob> stored, int scheme, Size size, PixelEncoding encoding) {
    List<Supplier<Blob>> levels = new ArrayList<>();
    for (Blob bytes : stored) {
      long length = encoding.bytes(size.mipmap(levels.size()));
      if (length > Blob.MAX_SIZE) {
        throw ImageDecoder.unsupported("more than 2 GiB of pixels");
      }
      levels.add(
          switch (scheme) {
            case UNCOMPRESSED -> {
              checkLength(bytes.size(), length);
              yield () -> bytes;
            }
            case ZSTANDARD -> () -> unzstd(bytes, length);
            case ZLIB -> () -> inflate(bytes, length);
            default -> throw ImageDecoder.unsupported("KTX2 of supercompression scheme " + scheme);
          });
    }
    return levels;
  }

  private static Blob unzstd(Blob packed, long length) {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer level = arena.allocate(length).asByteBuffer();
      long written = Zstd.ZSTD_decompress(level, OffHeap.copy(packed, arena));
      if (Zstd.ZSTD_isError(written)) {
        throw Refusal.damaged("Zstandard: " + Zstd.ZSTD_getErrorName(written));
      }
      checkLength(written, length);
      return OffHeap.toBlob(level);
    }
  }

  private static Blob inflate(Blob packed, long length) {
    try (InputStream in = new InflaterInputStream(packed.stream())) {
      byte[] level = in.readNBytes((int) length);
      checkLength(level.length, length);
      return Blob.of(level);
    } catch (IOException e) {
      throw Refusal.damaged("zlib: " + e.getMessage());
    }
  }

  static void checkLength(long found, long needed) {
    if (found != needed) {
      throw Refusal.damaged("a mipmap level has %d bytes and needs %d".formatted(found, needed));
    }
  }
}
