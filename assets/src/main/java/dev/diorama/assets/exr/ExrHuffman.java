package dev.diorama.assets.exr;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.IntList;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * OpenEXR's canonical Huffman code for 16-bit numbers. The longest codes have the lowest values,
 * and the last symbol repeats the number before it.
 */
final class ExrHuffman {
  private static final int MAX_LENGTH = 58;
  private static final int LONG_RUN = 63;
  private static final int HEADER_BYTES = 20;

  private final byte[] bytes;
  private long position = 8L * HEADER_BYTES;

  private ExrHuffman(Blob data) {
    bytes = data.toArray();
  }

  static ShortBuffer decode(Blob data, int count) {
    return new ExrHuffman(data).decode(data.buffer().getInt(0), data.buffer().getInt(4), count);
  }

  private ShortBuffer decode(int least, int repeat, int count) {
    int[][] symbols = readTable(least, Objects.checkIndex(repeat, (1 << 16) + 1));
    long[] firstCodes = new long[MAX_LENGTH + 1];
    for (int length = MAX_LENGTH; length > 1; length--) {
      firstCodes[length - 1] = (firstCodes[length] + symbols[length].length) >> 1;
    }
    position = Math.ceilDiv(position, 8) * 8;
    short[] numbers = new short[count];
    for (int at = 0; at < count; ) {
      int length = 1;
      long code = bits(1);
      for (;
          code < firstCodes[length] || code - firstCodes[length] >= symbols[length].length;
          length++) {
        code = 2 * code + bits(1);
      }
      int symbol = symbols[length][(int) (code - firstCodes[length])];
      if (symbol == repeat) {
        int run = bits(8);
        Arrays.fill(numbers, at, at + run, numbers[at - 1]);
        at += run;
      } else {
        numbers[at++] = (short) symbol;
      }
    }
    return ShortBuffer.wrap(numbers);
  }

  /**
   * By length, the symbols that have codes of it. Lengths past the greatest stand for runs of
   * symbols with no code.
   */
  private int[][] readTable(int least, int most) {
    List<IntList> symbols = Stream.generate(IntList::new).limit(MAX_LENGTH + 1).toList();
    for (int symbol = least; symbol <= most; ) {
      int length = bits(6);
      if (length <= MAX_LENGTH) {
        symbols.get(length).add(symbol++);
      } else {
        symbol += length == LONG_RUN ? bits(8) + 6 : length - MAX_LENGTH + 1;
      }
    }
    return symbols.stream().map(IntList::toArray).toArray(int[][]::new);
  }

  private int bits(int count) {
    int value = 0;
    for (int i = 0; i < count; i++, position++) {
      value = value << 1 | ((bytes[(int) (position >> 3)] >> (7 - (int) (position & 7))) & 1);
    }
    return value;
  }
}
