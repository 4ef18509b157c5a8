package dev.diorama.editor.feature.terrain;

import java.util.BitSet;

/**
 * A right-triangulated irregular network (Evans, Kirkpatrick and Townsend): a square of heights in
 * as few right triangles as an error allows. Errors are summed up the hierarchy, so the bound holds
 * at every point.
 */
final class Rtin {
  /** No triangle has a longer leg, so that vertex colours have vertices to lie on. */
  private static final int LONGEST_LEG = 8;

  /** Takes a triangle's points, counter-clockwise from above. */
  @FunctionalInterface
  interface Visitor {
    void triangle(int a, int b, int c);
  }

  private final int side;
  private final int stride;
  private final float[] errors;

  /**
   * {@code side} is a power of two. Points are numbered row by row, and those that are {@code kept}
   * become vertices.
   */
  Rtin(int side, float[] heights, BitSet kept) {
    this.side = side;
    stride = side + 1;
    errors = new float[heights.length];
    kept.stream().forEach(point -> errors[point] = Float.POSITIVE_INFINITY);
    for (int step = 1; step < side; step *= 2) {
      for (int z = 0; z <= side; z += step) {
        boolean isAlongX = z / step % 2 == 0;
        for (int x = isAlongX ? step : 0; x <= side; x += 2 * step) {
          int half = step / 2;
          float below =
              step == 1
                  ? 0
                  : Math.max(
                      Math.max(error(x - half, z - half), error(x + half, z - half)),
                      Math.max(error(x - half, z + half), error(x + half, z + half)));
          measure(
              heights,
              z * stride + x,
              isAlongX ? step : step * stride,
              step >= LONGEST_LEG ? Float.POSITIVE_INFINITY : below);
        }
      }
      for (int z = step; z < side; z += 2 * step) {
        for (int x = step; x < side; x += 2 * step) {
          boolean isMain = (x / (2 * step) + z / (2 * step)) % 2 == 0;
          measure(
              heights,
              z * stride + x,
              step * stride + (isMain ? step : -step),
              Math.max(
                  Math.max(error(x - step, z), error(x + step, z)),
                  Math.max(error(x, z - step), error(x, z + step))));
        }
      }
    }
  }

  private float error(int x, int z) {
    return x < 0 || z < 0 || x > side || z > side ? 0 : errors[z * stride + x];
  }

  /** For the middle of a hypotenuse, whose ends are {@code half} before and after it. */
  private void measure(float[] heights, int point, int half, float below) {
    errors[point] +=
        below + Math.abs(heights[point] - (heights[point - half] + heights[point + half]) / 2);
  }

  void forEach(double allowed, Visitor visitor) {
    int last = errors.length - 1;
    split(0, last, side, side * side, allowed, visitor);
    split(last, 0, last - side, side * side, allowed, visitor);
  }

  /** The hypotenuse is from a to b, and {@code area} counts half cells. */
  private void split(int a, int b, int c, int area, double allowed, Visitor visitor) {
    int middle = (a + b) / 2;
    if (area > 1 && errors[middle] > allowed) {
      split(c, a, middle, area / 2, allowed, visitor);
      split(b, c, middle, area / 2, allowed, visitor);
    } else {
      visitor.triangle(a, b, c);
    }
  }
}
