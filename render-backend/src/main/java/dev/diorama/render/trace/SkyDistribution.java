package dev.diorama.render.trace;

import dev.diorama.assets.material.Rgba;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.PrefilteredEnvironment;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Importance sampling of the environment, with MIS compensation (Karlik and others, 2019): only
 * what is well above its mean is sampled, since paths find the rest on their own. An even sky thus
 * costs no shadow ray.
 *
 * @param sums the cumulative distribution of the rows, and then that of each row's cells
 * @param excess the sampled part's luminance, summed over the sphere
 */
@SuppressWarnings("ArrayRecordComponent")
record SkyDistribution(int rows, float[] sums, float excess) {
  private static final int MAX_ROWS = 256;
  private static final double THRESHOLD_OVER_MEAN = 2;

  static SkyDistribution of(PrefilteredEnvironment environment) {
    Mipmaps image = environment.specularMips();
    ShortBuffer halves = image.levels().getFirst().buffer().asShortBuffer();
    int rows = Math.min(image.height(), MAX_ROWS);
    int step = image.height() / rows;
    double[][] cells = new double[rows][2 * rows];
    double total = 0;
    for (int y = 0; y < image.height(); y++) {
      double solidAngle = solidAngle(y, image.height());
      for (int x = 0; x < image.width(); x++) {
        int at = 4 * (y * image.width() + x);
        double light =
            solidAngle
                * Rgba.luminance(
                    Float.float16ToFloat(halves.get(at)),
                    Float.float16ToFloat(halves.get(at + 1)),
                    Float.float16ToFloat(halves.get(at + 2)));
        cells[y / step][x / step] += light;
        total += light;
      }
    }
    float[] sums = new float[rows + 1 + rows * (2 * rows + 1)];
    double[] rowSums = new double[rows];
    for (int row = 0; row < rows; row++) {
      double threshold = THRESHOLD_OVER_MEAN * total / (4 * Math.PI) * solidAngle(row, rows);
      double[] excess = filtered(cells, row).map(light -> Math.max(light - threshold, 0)).toArray();
      rowSums[row] = Arrays.stream(excess).sum();
      System.arraycopy(cumulative(excess), 0, sums, rows + 1 + row * (2 * rows + 1), 2 * rows + 1);
    }
    System.arraycopy(cumulative(rowSums), 0, sums, 0, rows + 1);
    return new SkyDistribution(rows, sums, (float) Arrays.stream(rowSums).sum());
  }

  /** From 0 to 1, with one entry more than the weights. If they are all zero, it is uniform. */
  static float[] cumulative(double[] weights) {
    double total = Arrays.stream(weights).sum();
    float[] sums = new float[weights.length + 1];
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += total > 0 ? weights[i] / total : 1.0 / weights.length;
      sums[i + 1] = (float) sum;
    }
    sums[weights.length] = 1;
    return sums;
  }

  /**
   * Bilinear filtering spreads a bright pixel into its neighbours, which must then be sampled too.
   */
  private static DoubleStream filtered(double[][] cells, int row) {
    int width = cells[row].length;
    double[] above = cells[Math.max(row - 1, 0)];
    double[] below = cells[Math.min(row + 1, cells.length - 1)];
    double[] blurred =
        IntStream.range(0, width)
            .mapToDouble(x -> (above[x] + 6 * cells[row][x] + below[x]) / 8)
            .toArray();
    return IntStream.range(0, width)
        .mapToDouble(x ->
            (blurred[(x + width - 1) % width] + 6 * blurred[x] + blurred[(x + 1) % width]) / 8);
  }

  /** Of one pixel of a row. */
  private static double solidAngle(int row, int rows) {
    return Math.sin(Math.PI * (row + 0.5) / rows) * Math.PI * Math.PI / rows / rows;
  }
}
