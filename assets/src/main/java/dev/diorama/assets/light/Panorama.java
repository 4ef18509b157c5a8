package dev.diorama.assets.light;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.function.Function;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.lwjgl.stb.STBImage;
import org.lwjgl.stb.STBImageResize;
import org.lwjgl.system.MemoryUtil;

/**
 * The light from all around, as an equirectangular picture: +Y is at the top, +X in the middle and
 * +Z to the right of that. It is twice as wide as high, and its sides are powers of two.
 *
 * @param rgb three floats a pixel, in linear light
 */
@SuppressWarnings("ArrayRecordComponent")
public record Panorama(int height, float[] rgb) {
  private static final int LOWEST = 128;
  private static final int HIGHEST = 1024;

  /** Far brighter than the sun, and small enough to be summed. */
  private static final float BRIGHTEST = 1e12f;

  /** Asks for the light that comes from each pixel's direction. */
  public static Panorama of(int height, Function<Vector3fc, Vector3fc> light) {
    Panorama panorama = new Panorama(height, new float[6 * height * height]);
    Vector3f direction = new Vector3f();
    for (int pixel = 0; pixel < 2 * height * height; pixel++) {
      Vector3fc colour = light.apply(panorama.direction(pixel, direction));
      for (int i = 0; i < 3; i++) {
        panorama.rgb[3 * pixel + i] = colour.get(i);
      }
    }
    return panorama;
  }

  /** Reads a Radiance {@code .hdr}. Its refusals are clauses, for {@link Refusal#in}. */
  public static Panorama decode(Blob file) {
    int[] width = {0};
    int[] height = {0};
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer bytes = OffHeap.copy(file, arena);
      if (!STBImage.stbi_is_hdr_from_memory(bytes)
          || !STBImage.stbi_info_from_memory(bytes, width, height, new int[1])) {
        throw new Refusal("it is not a Radiance .hdr image.");
      }
      if (Math.min(width[0], height[0]) < 1 || Math.max(width[0], height[0]) > Images.MAX_SIDE) {
        throw new Refusal(
            "it is %d x %d pixels, and a side must have from 1 to %d."
                .formatted(width[0], height[0], Images.MAX_SIDE));
      }
      FloatBuffer pixels = STBImage.stbi_loadf_from_memory(bytes, width, height, new int[1], 3);
      if (pixels == null) {
        throw new Refusal(
            "it is damaged or cut short (%s).".formatted(STBImage.stbi_failure_reason()));
      }
      try {
        return resampled(pixels, width[0], height[0], arena);
      } finally {
        STBImage.stbi_image_free(pixels);
      }
    }
  }

  public int width() {
    return 2 * height;
  }

  /** From the top, in radians. */
  public double polarAngle(int row) {
    return Math.PI * (row + 0.5) / height;
  }

  /** Where a pixel's light comes from. Pixels count along the rows. */
  public Vector3f direction(int pixel, Vector3f dest) {
    double polar = polarAngle(pixel / width());
    double around = Math.PI * ((pixel % width() + 0.5) / height - 1);
    double level = Math.sin(polar);
    return dest.set(level * Math.cos(around), Math.cos(polar), level * Math.sin(around));
  }

  private static Panorama resampled(FloatBuffer pixels, int width, int height, Arena arena) {
    int rows = Math.clamp(Integer.highestOneBit(height), LOWEST, HIGHEST);
    MemorySegment result = arena.allocate(JAVA_FLOAT, 6L * rows * rows);
    long done =
        STBImageResize.nstbir_resize(
            MemoryUtil.memAddress(pixels),
            width,
            height,
            0,
            result.address(),
            2 * rows,
            rows,
            0,
            STBImageResize.STBIR_RGB,
            STBImageResize.STBIR_TYPE_FLOAT,
            STBImageResize.STBIR_EDGE_CLAMP,
            STBImageResize.STBIR_FILTER_BOX);
    if (done == 0) {
      throw new Refusal("there is not enough memory to decode it.");
    }
    float[] rgb = result.toArray(JAVA_FLOAT);
    for (int i = 0; i < rgb.length; i++) {
      rgb[i] = rgb[i] > 0 ? Math.min(rgb[i], BRIGHTEST) : 0;
    }
    return new Panorama(rows, rgb);
  }
}
