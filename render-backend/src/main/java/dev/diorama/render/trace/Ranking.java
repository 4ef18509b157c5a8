package dev.diorama.render.trace;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Sorts indices by a weight, without boxing them. */
public final class Ranking {
  private Ranking() {}

  /** From the heaviest, and the higher index first among equals. No weight may be negative. */
  public static IntStream descending(IntStream indices, IntToDoubleFunction weight) {
    // The bits of positive floats sort as the floats do, and their complements in reverse.
    return indices
        .mapToLong(i -> ~((long) Float.floatToIntBits((float) weight.applyAsDouble(i)) << 32 | i))
        .sorted()
        .mapToInt(key -> (int) ~key);
  }
}
