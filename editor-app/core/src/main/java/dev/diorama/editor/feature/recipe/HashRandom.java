package dev.diorama.editor.feature.recipe;

import dev.diorama.editor.document.Keys;

/** Random numbers that depend only on what they are for, so that no setting reshuffles the rest. */
public record HashRandom(long state) {
  /** The dice for one of this one's many parts. */
  public HashRandom of(long part) {
    // SplitMix64.
    return new HashRandom(Keys.scramble(state + (part + 1) * 0x9e3779b97f4a7c15L));
  }

  /** From 0 up to 1. */
  public double roll(int purpose) {
    return (of(purpose).state >>> 40) * 0x1p-24;
  }

  public double roll(int purpose, double low, double high) {
    return low + roll(purpose) * (high - low);
  }
}
