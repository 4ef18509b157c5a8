package dev.diorama.editor.document;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.image.Resampling;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Model;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/**
 * Two tiling colour textures mixed into one, where the higher of them shows. Brightness stands for
 * height, since a texture is darkest in its cracks. The document never holds the result: the
 * viewport and the exports bake it from the images as they are then.
 *
 * @param repeats how often {@code other} repeats across {@code base}
 * @param share how much of the area {@code other} covers, between 0 and 1
 */
public record HeightBlend(Source base, Source other, int repeats, double share) {
  private static final int LONGEST_SIDE = 1024;
  private static final int JPEG_QUALITY = 92;

  /**
   * Heights are also averaged over so many cells a side, so that a texture of fine grain lies in
   * patches.
   */
  private static final int PATCHES = 16;

  /**
   * In standard deviations, the difference in height over which one texture gives way to the other.
   */
  private static final float SOFTNESS = 1.2f;

  private static final int SRGB_STEPS = 4095;
  private static final float[] TO_LINEAR = new float[256];
  private static final byte[] TO_SRGB = new byte[SRGB_STEPS + 1];
  private static final Pixels WHITE = new Pixels(1, 1, new byte[] {-1, -1, -1, -1});

  /** Each image is in several blends. */
  private static final Map<Blob, SoftReference<Pixels>> DECODED =
      Collections.synchronizedMap(new WeakHashMap<>());

  static {
    for (int step = 0; step < TO_LINEAR.length; step++) {
      TO_LINEAR[step] = Rgba.toLinear(step / 255.0);
    }
    for (int step = 0; step < TO_SRGB.length; step++) {
      TO_SRGB[step] = (byte) Math.round(255 * Rgba.toSrgb(step / (double) SRGB_STEPS));
    }
  }

  /** An image times a colour. With an image of -1, it is that colour alone. */
  public record Source(int image, Rgba tint) {
    static Source of(Material material) {
      TextureRef map = material.map(Material.Channel.BASE_COLOR);
      return new Source(map == null ? -1 : map.image(), material.baseColor());
    }

    private Pixels pixels(Model model) {
      Blob file = image < 0 ? null : model.image(image).bytes();
      if (file == null) {
        return WHITE;
      }
      SoftReference<Pixels> known = DECODED.get(file);
      Pixels pixels = known == null ? null : known.get();
      if (pixels == null) {
        pixels = decode(file);
        DECODED.put(file, new SoftReference<>(pixels));
      }
      return pixels;
    }
  }

  public IntStream images() {
    return IntStream.of(base.image, other.image).filter(image -> image >= 0);
  }

  /** Any thread may call it. The alpha is that of {@code base}, without its tint's. */
  public Pixels bake(Model model) {
    Pixels under = base.pixels(model);
    Pixels over = other.pixels(model);
    Images.Size tile =
        new Images.Size(
            tileSide(under.width(), over.width()), tileSide(under.height(), over.height()));
    Images.Size size = new Images.Size(repeats * tile.width(), repeats * tile.height());
    byte[] from = scaled(under, size).rgba();
    byte[] to = tiled(scaled(over, tile), size);
    float[] cover = cover(from, to, size);

    byte[] mixed = from.clone();
    for (int channel = 0; channel < 3; channel++) {
      float fromTint = base.tint.rgb().get(channel);
      float toTint = other.tint.rgb().get(channel);
      for (int pixel = 0; pixel < cover.length; pixel++) {
        int at = 4 * pixel + channel;
        float light =
            TO_LINEAR[from[at] & 255] * fromTint * (1 - cover[pixel])
                + TO_LINEAR[to[at] & 255] * toTint * cover[pixel];
        mixed[at] = TO_SRGB[Math.clamp(Math.round(light * SRGB_STEPS), 0, SRGB_STEPS)];
      }
    }
    return new Pixels(size.width(), size.height(), mixed);
  }

  /** It, baked, as an image file. */
  public Blob file(Model model) {
    Pixels pixels = bake(model);
    return pixels.isOpaque() ? Images.encodeJpeg(pixels, JPEG_QUALITY) : Images.encodePng(pixels);
  }

  private int tileSide(int baseSide, int otherSide) {
    return Math.clamp(
        Math.max(Math.ceilDiv(baseSide, repeats), otherSide),
        1,
        Math.max(LONGEST_SIDE / repeats, 1));
  }

  /** For each pixel, from 0 to 1, how much of {@code to} shows. */
  private float[] cover(byte[] from, byte[] to, Images.Size size) {
    float[] lead = heights(to);
    float[] below = heights(from);
    for (int pixel = 0; pixel < lead.length; pixel++) {
      lead[pixel] -= below[pixel];
    }
    if (!standardise(lead)) {
      Arrays.fill(lead, (float) share);
      return lead;
    }
    addPatches(lead, size);
    standardise(lead);
    // The logistic approximation of the normal distribution's quantile.
    float lift = (float) (Math.log(share / (1 - share)) / 1.7);
    for (int pixel = 0; pixel < lead.length; pixel++) {
      lead[pixel] = Math.clamp(0.5f + (lead[pixel] + lift) / SOFTNESS, 0, 1);
    }
    return lead;
  }

  private static float[] heights(byte[] rgba) {
    float[] heights = new float[rgba.length / 4];
    for (int pixel = 0; pixel < heights.length; pixel++) {
      heights[pixel] =
          Rgba.luminance(
              rgba[4 * pixel] & 255, rgba[4 * pixel + 1] & 255, rgba[4 * pixel + 2] & 255);
    }
    standardise(heights);
    return heights;
  }

  /** Adds the heights' own blur, which wraps around. */
  private static void addPatches(float[] heights, Images.Size size) {
    int width = size.width();
    int height = size.height();
    if (Math.min(width, height) < PATCHES) {
      return;
    }
    float[] sums = new float[PATCHES * PATCHES];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        sums[y * PATCHES / height * PATCHES + x * PATCHES / width] += heights[y * width + x];
      }
    }
    standardise(sums);
    for (int y = 0; y < height; y++) {
      float v = (y + 0.5f) * PATCHES / height + PATCHES - 0.5f;
      int top = (int) v % PATCHES * PATCHES;
      int bottom = ((int) v + 1) % PATCHES * PATCHES;
      for (int x = 0; x < width; x++) {
        float u = (x + 0.5f) * PATCHES / width + PATCHES - 0.5f;
        int left = (int) u % PATCHES;
        int right = (left + 1) % PATCHES;
        heights[y * width + x] +=
            org.joml.Math.biLerp(
                sums[top + left],
                sums[top + right],
                sums[bottom + left],
                sums[bottom + right],
                u - (int) u,
                v - (int) v);
      }
    }
  }

  /**
   * To a mean of 0 and a standard deviation of 1; or to 0, if they do not vary. Says whether they
   * do.
   */
  private static boolean standardise(float[] values) {
    double sum = 0;
    double squares = 0;
    for (float value : values) {
      sum += value;
      squares += (double) value * value;
    }
    double mean = sum / values.length;
    double variance = squares / values.length - mean * mean;
    double scale = variance > 1e-3 ? 1 / Math.sqrt(variance) : 0;
    for (int at = 0; at < values.length; at++) {
      values[at] = (float) ((values[at] - mean) * scale);
    }
    return scale > 0;
  }

  private static byte[] tiled(Pixels tile, Images.Size size) {
    byte[] rgba = new byte[4 * size.width() * size.height()];
    int row = 4 * tile.width();
    for (int at = 0; at < rgba.length; at += row) {
      System.arraycopy(tile.rgba(), at / (4 * size.width()) % tile.height() * row, rgba, at, row);
    }
    return rgba;
  }

  private static Pixels scaled(Pixels pixels, Images.Size size) {
    return new Resampling(true, false).apply(pixels, size);
  }

  private static Pixels decode(Blob file) {
    try {
      Pixels pixels = Images.decode(file);
      return scaled(
          pixels,
          new Images.Size(
              Math.min(pixels.width(), LONGEST_SIDE), Math.min(pixels.height(), LONGEST_SIDE)));
    } catch (Refusal _) {
      // The user is told of a broken image where it is shown alone.
      return WHITE;
    }
  }
}
