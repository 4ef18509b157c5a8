package dev.diorama.assets.exr;

/** Receives an image's pixels in horizontal runs, in no order. */
@FunctionalInterface
public interface ExrRows {
  /**
   * {@code rgba} has an array for each channel, whose first {@code count} numbers are finite.
   * Colours are multiplied by alpha.
   */
  void accept(int x, int y, int count, float[][] rgba);
}
