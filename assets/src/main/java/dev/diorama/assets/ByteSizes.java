package dev.diorama.assets;

/** Amounts of memory, as the user reads them. */
public final class ByteSizes {
  private ByteSizes() {}

  /** In the decimal units of a browser's tools, to two or three digits. */
  public static String bytes(long count) {
    if (count < 1000) {
      return count + " B";
    }
    double amount = count / 1000.0;
    int unit = 0;
    for (; amount >= 999.5 && unit < 3; unit++) {
      amount /= 1000;
    }
    return (amount < 9.95 ? "%.1f %cB" : "%.0f %cB").formatted(amount, "kMGT".charAt(unit));
  }
}
