package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Checks the Huffman tables in ETC1S's global data. libktx goes on when one fails to load, and then
 * crashes on it. What the tables encode, it checks by itself.
 */
final class Etc1sCodebooks {
  private static final int MAX_LENGTH = 16;

  /**
   * The order in which a table lists the lengths of the codes that its own lengths are coded in.
   */
  private static final int[] LENGTH_ORDER = {
    17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16
  };

  private final HeaderReader bytes;
  private long position;

  private Etc1sCodebooks(Blob bytes) {
    this.bytes = new HeaderReader(bytes);
  }

  /** {@code counts} is the global data's header, which gives the sizes of the three parts. */
  static void check(HeaderReader counts, HeaderReader parts) {
    require(counts.u16(0) > 0 && counts.u16(2) > 0);
    new Etc1sCodebooks(parts.slice(0, counts.u32(4))).tables(4);

    Etc1sCodebooks selectors = new Etc1sCodebooks(parts.slice(counts.u32(4), counts.u32(8)));
    // Two flags for codebooks that lie outside the file, then one for selectors that are not coded.
    require(selectors.bits(2) == 0);
    if (selectors.bits(1) == 0) {
      // The first selector is never coded, so with only one the table may be empty.
      require(selectors.table() || counts.u16(2) == 1);
    }

    Etc1sCodebooks models =
        new Etc1sCodebooks(parts.slice(counts.u32(4) + counts.u32(8), counts.u32(12)));
    models.tables(4);
    int historySize = models.bits(13);
    require(historySize > 0);
  }

  private void tables(int count) {
    for (int i = 0; i < count; i++) {
      require(table());
    }
  }

  /** Passes a table, and says whether it has any symbols. */
  private boolean table() {
    int[] lengths = new int[bits(14)];
    if (lengths.length == 0) {
      return false;
    }
    int listed = bits(5);
    require(listed <= LENGTH_ORDER.length);
    int[] ownLengths = new int[LENGTH_ORDER.length];
    for (int i = 0; i < listed; i++) {
      ownLengths[LENGTH_ORDER[i]] = bits(3);
    }
    requireComplete(ownLengths);
    for (int at = 0; at < lengths.length; ) {
      int symbol = symbol(ownLengths);
      int run =
          switch (symbol) {
            case 17 -> bits(3) + 3;
            case 18 -> bits(7) + 11;
            case 19 -> bits(2) + 3;
            case 20 -> bits(7) + 7;
            default -> 1;
          };
      boolean repeats = symbol >= 19;
      require(at + run <= lengths.length && (!repeats || (at > 0 && lengths[at - 1] > 0)));
      Arrays.fill(
          lengths, at, at + run, repeats ? lengths[at - 1] : symbol > MAX_LENGTH ? 0 : symbol);
      at += run;
    }
    requireComplete(lengths);
    return true;
  }

  /**
   * Every string of bits must begin with exactly one code, unless there is only one, of one bit.
   */
  private static void requireComplete(int[] lengths) {
    int[] used = IntStream.of(lengths).filter(length -> length > 0).toArray();
    int covered = IntStream.of(used).map(length -> 1 << (MAX_LENGTH - length)).sum();
    require(covered == 1 << (used.length == 1 ? MAX_LENGTH - 1 : MAX_LENGTH));
  }

  /** Reads one canonical code: shorter ones come first, and equally long ones by symbol. */
  private int symbol(int[] lengths) {
    int rank = 0;
    for (int length = 1; length <= MAX_LENGTH; length++) {
      rank = 2 * rank + bits(1);
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        if (lengths[symbol] == length && rank-- == 0) {
          return symbol;
        }
      }
    }
    throw damaged();
  }

  private int bits(int count) {
    int value = 0;
    for (int i = 0; i < count; i++, position++) {
      value |= ((bytes.u8(position >> 3) >> (position & 7)) & 1) << i;
    }
    return value;
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw damaged();
    }
  }

  private static Refusal damaged() {
    return ImageDecoder.damaged("its Basis codebooks cannot be read");
  }
}
