package dev.diorama.editor.scatter;

/** Random numbers that depend only on what they are for, so that no setting reshuffles the rest. */
public record HashRandom(long state) {
  /** The dice for one of this one's many parts. */
  public HashRandom of(long part) {
    // The step and the finaliser of SplitMix64.
    long bits = state + (part + 1) * 0x9e3779b97f4a7c15L;
    bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
    return new HashRandom(bits ^ bits >>> 31);
  }

  /** From 0 up to 1. */
  public double roll(int purpose) {
    return (of(purpose).state >>> 40) * 0x1p-24;
  }

  public double roll(int purpose, double low, double high) {
    return low + roll(purpose) * (high - low);
  }
}
