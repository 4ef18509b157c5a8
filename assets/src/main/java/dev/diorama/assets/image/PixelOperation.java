package dev.diorama.assets.image;

import dev.diorama.assets.material.Rgba;
import java.util.Arrays;
import org.joml.Vector3f;

/**
 * Texture baking: puts a material's factor into the pixels of its map, for readers that have no
 * such factor. Equal operations give equal pixels, so one can be part of a cache's key.
 */
public sealed interface PixelOperation {
  PixelOperation NONE = new Tint(1, 1, 1);

  /** Changes the pixel whose red is at this index. */
  void apply(byte[] rgba, int at);

  /** Multiplies sRGB colours in linear light. Alpha stays as it is. */
  record Tint(float red, float green, float blue) implements PixelOperation {
    public static Tint of(Rgba colour) {
      return new Tint(colour.red(), colour.green(), colour.blue());
    }

    @Override
    public void apply(byte[] rgba, int at) {
      rgba[at] = times(rgba[at], red);
      rgba[at + 1] = times(rgba[at + 1], green);
      rgba[at + 2] = times(rgba[at + 2], blue);
    }

    private static byte times(byte srgb, float factor) {
      return Unorm8.encodeSrgb(Unorm8.decodeSrgb(srgb) * factor);
    }
  }

  /** glTF's {@code normalTexture.scale}: multiplies X and Y, and normalises. */
  record NormalScale(float scale) implements PixelOperation {
    public static PixelOperation of(float scale) {
      return scale == 1 ? NONE : new NormalScale(scale);
    }

    @Override
    public void apply(byte[] rgba, int at) {
      float x = 2 * Unorm8.decode(rgba[at]) - 1;
      float y = 2 * Unorm8.decode(rgba[at + 1]) - 1;
      float stored = 2 * Unorm8.decode(rgba[at + 2]) - 1;
      // No normal points inwards, so such a map holds only X and Y.
      float z = stored > 0 ? stored : (float) Math.sqrt(Math.max(1 - x * x - y * y, 1e-6f));
      float length = 2 * Vector3f.length(x * scale, y * scale, z);
      rgba[at] = Unorm8.encode(x * scale / length + 0.5f);
      rgba[at + 1] = Unorm8.encode(y * scale / length + 0.5f);
      rgba[at + 2] = Unorm8.encode(z / length + 0.5f);
    }
  }

  /** Makes an opaque grey of one channel, times {@code scale} plus {@code bias}. */
  record Greyscale(int channel, float scale, float bias) implements PixelOperation {
    /** glTF's {@code occlusionTexture.strength}. */
    public static Greyscale occlusion(float strength) {
      return new Greyscale(0, strength, 1 - strength);
    }

    /** Roughness from a specular-glossiness map, whose alpha is the glossiness. */
    public static Greyscale roughnessOfGloss(float glossiness) {
      return new Greyscale(3, -glossiness, 1);
    }

    @Override
    public void apply(byte[] rgba, int at) {
      Arrays.fill(
          rgba, at, at + 3, Unorm8.encode(Unorm8.decode(rgba[at + channel]) * scale + bias));
      rgba[at + 3] = -1;
    }
  }

  /**
   * Puts alpha times {@code factor} in all four channels, as zero or one if there is a cutoff above
   * zero.
   */
  record Opacity(float factor, float cutoff) implements PixelOperation {
    public float of(float alpha) {
      return cutoff <= 0 ? alpha * factor : alpha * factor < cutoff ? 0 : 1;
    }

    @Override
    public void apply(byte[] rgba, int at) {
      Arrays.fill(rgba, at, at + 4, Unorm8.encode(of(Unorm8.decode(rgba[at + 3]))));
    }
  }
}
