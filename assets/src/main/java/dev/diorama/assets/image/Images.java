package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImage;
import org.lwjgl.stb.STBImageWrite;
import org.lwjgl.system.MemoryUtil;

/** Decodes and encodes image files. Any thread may call it. */
public final class Images {
  /** The longest side that is decoded, in pixels. */
  public static final int MAX_SIDE = 16_384;

  /** An image's width and height in pixels. */
  public record Size(int width, int height) {}

  private Images() {}

  /** The size, from the header alone. Refuses what {@link #decode} would refuse at a glance. */
  public static Size size(Blob file) {
    ByteBuffer bytes = offHeap(file.buffer());
    try {
      return size(bytes);
    } finally {
      MemoryUtil.memFree(bytes);
    }
  }

  private static Size size(ByteBuffer file) {
    int[] width = {0};
    int[] height = {0};
    if (!STBImage.stbi_info_from_memory(file, width, height, new int[1])) {
      throw damaged();
    }
    if (width[0] > MAX_SIDE || height[0] > MAX_SIDE) {
      throw new Refusal(
          "it is %d x %d pixels, and the limit is %d a side."
              .formatted(width[0], height[0], MAX_SIDE));
    }
    return new Size(width[0], height[0]);
  }

  public static Pixels decode(Blob file) {
    ByteBuffer bytes = offHeap(file.buffer());
    try {
      Size size = size(bytes);
      byte[] rgba = new byte[size.width() * size.height() * 4];
      ByteBuffer decoded =
          STBImage.stbi_load_from_memory(bytes, new int[1], new int[1], new int[1], 4);
      if (decoded == null) {
        throw damaged();
      }
      decoded.get(0, rgba);
      STBImage.stbi_image_free(decoded);
      return new Pixels(size.width(), size.height(), rgba);
    } finally {
      MemoryUtil.memFree(bytes);
    }
  }

  public static Blob encodePng(Pixels pixels) {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ByteBuffer rgba = offHeap(ByteBuffer.wrap(pixels.rgba()));
    try (STBIWriteCallback sink =
        STBIWriteCallback.create((_, data, size) -> {
          byte[] part = new byte[size];
          STBIWriteCallback.getData(data, size).get(part);
          png.writeBytes(part);
        })) {
      int width = pixels.width();
      if (!STBImageWrite.stbi_write_png_to_func(sink, 0, width, pixels.height(), 4, rgba, 0)) {
        throw new Refusal("There is not enough memory to write the picture.");
      }
    } finally {
      MemoryUtil.memFree(rgba);
    }
    return Blob.of(png.toByteArray());
  }

  private static ByteBuffer offHeap(ByteBuffer bytes) {
    return MemoryUtil.memAlloc(bytes.remaining()).put(bytes).flip();
  }

  private static Refusal damaged() {
    return new Refusal(
        "it is damaged, or no image (%s).".formatted(STBImage.stbi_failure_reason()));
  }
}
