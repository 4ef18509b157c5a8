package dev.diorama.render.trace;

/** The first surface that each of some {@link Segments} hits. */
public final class SegmentHits {
  static final int WORDS = 4;

  private final float[] words;

  SegmentHits(float[] words) {
    this.words = words;
  }

  public boolean isMiss(int segment) {
    return fraction(segment) == 1;
  }

  /** How much of a segment lies before its hit; 1 for a miss. */
  public float fraction(int segment) {
    return words[WORDS * segment + 3];
  }

  /** One component of the normal of the front of the surface. */
  public float normal(int segment, int axis) {
    return words[WORDS * segment + axis];
  }
}
