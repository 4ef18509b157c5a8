package dev.diorama.render.api;

import dev.diorama.assets.light.Panorama;
import java.util.stream.IntStream;

/**
 * Prefiltering for image-based lighting: downsampling and GGX convolution of equirectangular
 * images, with each pixel weighted by its solid angle.
 */
final class EnvironmentFilters {
  /** Weights under this share of the greatest are left out. */
  private static final double MIN_WEIGHT = 1e-3;

  private EnvironmentFilters() {}

  static Panorama downsample(Panorama from) {
    int height = from.height() / 2;
    int rowFloats = 3 * from.width();
    float[] source = from.rgb();
    float[] rgb = new float[6 * height * height];
    for (int row = 0; row < height; row++) {
      double above = Math.sin(from.polarAngle(2 * row));
      float upper = (float) (0.5 * above / (above + Math.sin(from.polarAngle(2 * row + 1))));
      for (int i = 0; i < 6 * height; i++) {
        int at = 2 * row * rowFloats + i / 3 * 6 + i % 3;
        rgb[row * 6 * height + i] =
            upper * (source[at] + source[at + 3])
                + (0.5f - upper) * (source[at + rowFloats] + source[at + rowFloats + 3]);
      }
    }
    return new Panorama(height, rgb);
  }

  /**
   * Convolves with the GGX lobe of this alpha, seen along the normal. It sums whole pixels rather
   * than random samples, so a small bright sun leaves no fireflies.
   */
  static Panorama convolveGgx(Panorama from, float alpha) {
    float[] rgb = new float[from.rgb().length];
    IntStream.range(0, from.height()).parallel().forEach(row -> convolveRow(from, alpha, row, rgb));
    return new Panorama(from.height(), rgb);
  }

  /** All of a row's pixels have the same weights, only shifted, so each is worked out once. */
  private static void convolveRow(Panorama from, float alpha, int row, float[] rgb) {
    int floats = 3 * from.width();
    float[] sum = new float[floats];
    float[] shifted = new float[floats];
    double polar = from.polarAngle(row);
    double total = 0;
    for (int other = 0; other < from.height(); other++) {
      double level = Math.sin(from.polarAngle(other));
      double across = Math.sin(polar) * level;
      double along = Math.cos(polar) * Math.cos(from.polarAngle(other));
      for (int apart = 0; apart <= from.height(); apart++) {
        double weight =
            ggxWeight(along + across * Math.cos(Math.PI * apart / from.height()), alpha);
        if (weight < MIN_WEIGHT) {
          break;
        }
        for (int side = 0; side < (apart % from.height() == 0 ? 1 : 2); side++) {
          int shift = side == 0 ? 3 * apart : floats - 3 * apart;
          System.arraycopy(from.rgb(), other * floats + shift, shifted, 0, floats - shift);
          System.arraycopy(from.rgb(), other * floats, shifted, floats - shift, shift);
          accumulate(sum, shifted, (float) (weight * level));
          total += weight * level;
        }
      }
    }
    for (int i = 0; i < floats; i++) {
      rgb[row * floats + i] = (float) (sum[i] / total);
    }
  }

  private static void accumulate(float[] sum, float[] values, float weight) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += weight * values[i];
    }
  }

  /** The weight of light at this cosine from the normal; 1 along it. */
  private static double ggxWeight(double cosine, double alpha) {
    double halfwaySquared = (1 + cosine) / 2;
    double falloff = halfwaySquared + (1 - halfwaySquared) / (alpha * alpha);
    return cosine / (falloff * falloff);
  }
}
