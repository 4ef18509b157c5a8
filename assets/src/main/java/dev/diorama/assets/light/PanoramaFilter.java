package dev.diorama.assets.light;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;

/**
 * A box filter that averages an image down to a {@link Panorama} as its pixels come, so that memory
 * does not grow with the file.
 */
final class PanoramaFilter {
  private static final int MAX_HEIGHT = 1024;

  /** Far brighter than the sun, and small enough to be summed. */
  private static final float MAX_LIGHT = 0x1p40f;

  private final int width;
  private final int height;
  private final int rows;
  private final float[] sums;
  private final int[] counts;

  PanoramaFilter(int width, int height) {
    if (height < 1 || width < 2 || Math.max(width, height) > Images.MAX_SIDE) {
      throw new Refusal(
          "it is %d x %d pixels, and must be from 2 x 1 to %d a side."
              .formatted(width, height, Images.MAX_SIDE));
    }
    this.width = width;
    this.height = height;
    rows = Math.min(Integer.highestOneBit(Math.min(height, width / 2)), MAX_HEIGHT);
    sums = new float[6 * rows * rows];
    counts = new int[2 * rows * rows];
  }

  void add(int x, int y, float red, float green, float blue) {
    int pixel = y * rows / height * 2 * rows + x * 2 * rows / width;
    sums[3 * pixel] += Math.clamp(red, 0, MAX_LIGHT);
    sums[3 * pixel + 1] += Math.clamp(green, 0, MAX_LIGHT);
    sums[3 * pixel + 2] += Math.clamp(blue, 0, MAX_LIGHT);
    counts[pixel]++;
  }

  /** Call it once. */
  Panorama finish() {
    for (int i = 0; i < sums.length; i++) {
      sums[i] /= Math.max(counts[i / 3], 1);
    }
    return new Panorama(rows, sums);
  }
}
