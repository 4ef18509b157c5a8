package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.render.trace.SensorTracer;
import java.util.stream.IntStream;

/**
 * The denoiser of lightmaps and probes: anisotropic diffusion along links. Light flows between two
 * linked points for as long as their noise explains their difference, so a dark corner survives and
 * an even wall becomes smooth.
 */
final class LinkedDiffusion {

  private static final int VARIANCE_ROUNDS = 4;

  /** In standard errors of the first round. The noise falls with each round, and this with it. */
  private static final float TOLERANCE = 5;

  private static final int CHUNK = 8192;

  private LinkedDiffusion() {}

  /**
   * Returns the filtered mean of each point's paths, as three floats.
   *
   * @param sums as {@link SensorTracer#paths} gives them
   * @param links so many for each point: another point, or -1
   */
  static float[] filter(
      float[] sums, int samples, int[] links, int linksEach, int rounds, Progress progress) {
    int count = links.length / linksEach;
    // Red, green, blue and the variance of their luminance.
    float[] values = new float[4 * count];
    for (int i = 0; i < count; i++) {
      for (int channel = 0; channel < 3; channel++) {
        values[4 * i + channel] = sums[SensorTracer.PATH_FLOATS * i + channel] / samples;
      }
      float mean = LightEncoding.luminance(values, 4 * i);
      values[4 * i + 3] =
          Math.max(
                  sums[SensorTracer.PATH_FLOATS * i + SensorTracer.PATH_SQUARES] / samples
                      - mean * mean,
                  0)
              / samples;
    }
    float[] spare = values.clone();
    for (int round = -VARIANCE_ROUNDS; round < rounds; round++) {
      float[] from = values;
      float[] to = spare;
      float tolerance = round < 0 ? 0 : TOLERANCE / (float) Math.pow(1 + round, 0.75);
      IntStream.range(0, Math.ceilDiv(count, CHUNK))
          .parallel()
          .forEach(chunk -> {
            for (int point = chunk * CHUNK; point < Math.min((chunk + 1) * CHUNK, count); point++) {
              if (tolerance == 0) {
                spreadVariance(from, to, point, links, linksEach);
              } else {
                diffuse(from, to, point, links, linksEach, tolerance * tolerance);
              }
            }
          });
      values = to;
      spare = from;
      progress.reached(Math.max(round, 0) / (double) rounds);
    }
    float[] rgb = new float[3 * count];
    for (int i = 0; i < count; i++) {
      System.arraycopy(values, 4 * i, rgb, 3 * i, 3);
    }
    return rgb;
  }

  /** The variance of a few paths is itself noisy, so it is averaged over the links first. */
  private static void spreadVariance(
      float[] from, float[] to, int point, int[] links, int linksEach) {
    float sum = from[4 * point + 3];
    for (int link = linksEach * point; link < linksEach * (point + 1); link++) {
      sum += from[4 * (links[link] < 0 ? point : links[link]) + 3];
    }
    to[4 * point + 3] = sum / (linksEach + 1);
  }

  private static void diffuse(
      float[] from, float[] to, int point, int[] links, int linksEach, float squaredTolerance) {
    int at = 4 * point;
    float red = 0;
    float green = 0;
    float blue = 0;
    for (int link = linksEach * point; link < linksEach * (point + 1); link++) {
      int other = 4 * links[link];
      if (other >= 0) {
        float moreRed = from[other] - from[at];
        float moreGreen = from[other + 1] - from[at + 1];
        float moreBlue = from[other + 2] - from[at + 2];
        float difference = (moreRed + 2 * moreGreen + moreBlue) / 4;
        float noise = squaredTolerance * (from[at + 3] + from[other + 3]) + 1e-30f;
        float weight = noise / (noise + difference * difference);
        red += weight * moreRed;
        green += weight * moreGreen;
        blue += weight * moreBlue;
      }
    }
    float rate = 1f / (linksEach + 1);
    to[at] = from[at] + rate * red;
    to[at + 1] = from[at + 1] + rate * green;
    to[at + 2] = from[at + 2] + rate * blue;
    to[at + 3] = from[at + 3];
  }
}
