package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.document.Keys;

/** Gradient noise in the plane, from about -1 to 1, with features a unit across. */
public final class Noise {
  private Noise() {}

  public static double at(double x, double y, int seed) {
    return tiled(x, y, -1, -1, seed);
  }

  /** Fractal noise, each octave twice as fine and half as strong as the last. */
  public static double octaves(double x, double y, int count, int seed) {
    double sum = 0;
    for (int octave = 0; octave < count; octave++) {
      sum +=
          at(
                  x * (1 << octave) + 0.37 * octave,
                  y * (1 << octave) + 0.61 * octave,
                  seed + 101 * octave)
              / (1 << octave);
    }
    return sum;
  }

  /** It repeats after one more than each mask, which must then be a power of two. */
  static double tiled(double x, double y, int maskX, int maskY, int seed) {
    int i = (int) Math.floor(x);
    int j = (int) Math.floor(y);
    double u = x - i;
    double v = y - j;
    double a = gradient(i & maskX, j & maskY, seed, u, v);
    double b = gradient((i + 1) & maskX, j & maskY, seed, u - 1, v);
    double c = gradient(i & maskX, (j + 1) & maskY, seed, u, v - 1);
    double d = gradient((i + 1) & maskX, (j + 1) & maskY, seed, u - 1, v - 1);
    double s = fade(u);
    double top = a + (b - a) * s;
    return 1.8 * (top + (c + (d - c) * s - top) * fade(v));
  }

  private static double gradient(int i, int j, int seed, double u, double v) {
    long bits = Keys.scramble(i * 0x9e3779b97f4a7c15L + j * 0xc2b2ae3d27d4eb4fL + seed);
    return ((short) bits * u + (short) (bits >> 16) * v) / 32768;
  }

  private static double fade(double t) {
    return t * t * t * (t * (6 * t - 15) + 10);
  }

  /** From 0 to 1, and level at both ends. */
  public static double smoothstep(double t) {
    double share = Math.clamp(t, 0, 1);
    return share * share * (3 - 2 * share);
  }
}
