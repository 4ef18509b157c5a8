package dev.diorama.editor.document;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Lasting 64-bit identities. Rows are the ids at run time; files and scripts use keys. 0 is no key.
 *
 * <p>A source counts up from a random start. So what one sitting makes lies together in a file, in
 * the order of its making, and two branches seldom add records at the same place.
 */
public final class Keys {
  /** Keys whose first byte is 0 are the same in every document, and so prove no kinship. */
  private static final int FIRST_BYTE = 56;

  private static final Keys RANDOM =
      new Keys(
          notFixed(
              ThreadLocalRandom.current().nextLong() ^ scramble(ProcessHandle.current().pid())),
          true);

  private final AtomicLong next;

  private final boolean isFresh;

  private Keys(long first, boolean isFresh) {
    next = new AtomicLong(first);
    this.isFresh = isFresh;
  }

  /** Whether no document has any of its keys yet. */
  boolean isFresh() {
    return isFresh;
  }

  /** This process's own. Any thread may use it. */
  public static Keys random() {
    return RANDOM;
  }

  /** The same keys for the same seed. */
  public static Keys startingAt(long seed) {
    return new Keys(notFixed(scramble(seed)), false);
  }

  /** For what is built in, or comes from a plain glTF's indices. */
  public static Keys fixed(String name) {
    return new Keys((scramble(name.hashCode()) >>> 40 | 1) << 32, false);
  }

  public long next() {
    return take(1);
  }

  /** The first of so many keys, which count up from it. */
  long take(int count) {
    return next.getAndAdd(count);
  }

  /** A source that gives out again what this one is about to, for a replay. */
  public Keys fork() {
    return new Keys(next.get(), isFresh);
  }

  private static long notFixed(long key) {
    return isRandom(key) ? key : ~key;
  }

  static boolean isRandom(long key) {
    return key >>> FIRST_BYTE != 0;
  }

  /** The key of a placement's part or a recipe's instance, from its place in it. */
  public static long derive(long root, long place) {
    return scramble(scramble(root) + place);
  }

  /** The inverse of {@link #derive}. */
  public static long placeOf(long key, long root) {
    long bits = (key ^ key >>> 31 ^ key >>> 62) * 0x319642b2d24d8ec3L;
    bits = (bits ^ bits >>> 27 ^ bits >>> 54) * 0x96de1b173f119089L;
    return (bits ^ bits >>> 30 ^ bits >>> 60) - scramble(root);
  }

  /** SplitMix64's finaliser, which is one to one. */
  public static long scramble(long value) {
    long bits = (value ^ value >>> 30) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
    return bits ^ bits >>> 31;
  }

  public static String text(long key) {
    return HexFormat.of().toHexDigits(key);
  }

  /** 0 if the text is no key. */
  public static long parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }

  public static long parse(char[] text, int start, int length) {
    long key = 0;
    try {
      for (int at = start; length == 16 && at < start + length; at++) {
        key = key << 4 | HexFormat.fromHexDigit(text[at]);
      }
      return key;
    } catch (NumberFormatException _) {
      return 0;
    }
  }
}
