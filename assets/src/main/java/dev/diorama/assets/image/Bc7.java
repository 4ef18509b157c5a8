package dev.diorama.assets.image;

import java.util.Arrays;

/** Decodes BC7 blocks, as the Khronos Data Format Specification defines BPTC. For one thread. */
final class Bc7 {
  /**
   * How many bits a mode spends on each field. A p-bit is the lowest bit of all an endpoint's
   * channels.
   */
  private record BlockMode(
      int subsets,
      int partition,
      int rotation,
      int indexSwap,
      int colour,
      int alpha,
      int pBitsPerSubset,
      int index,
      int secondIndex) {}

  private static final BlockMode[] MODES = {
    new BlockMode(3, 4, 0, 0, 4, 0, 2, 3, 0),
    new BlockMode(2, 6, 0, 0, 6, 0, 1, 3, 0),
    new BlockMode(3, 6, 0, 0, 5, 0, 0, 2, 0),
    new BlockMode(2, 6, 0, 0, 7, 0, 2, 2, 0),
    new BlockMode(1, 0, 2, 1, 5, 6, 0, 2, 3),
    new BlockMode(1, 0, 2, 0, 7, 8, 0, 2, 2),
    new BlockMode(1, 0, 0, 0, 7, 7, 2, 4, 0),
    new BlockMode(2, 6, 0, 0, 5, 5, 2, 2, 0)
  };

  // A word is a partition, and each letter a pixel's subset. A capital marks the subset's anchor,
  // whose index is stored without its top bit.
  private static final String ONE_SUBSET = "Aaaaaaaaaaaaaaaa";
  private static final String TWO_SUBSETS =
      """
      AabbaabbaabbaabB AaabaaabaaabaaaB AbbbabbbabbbabbB AaabaabbaabbabbB
      AaaaaaabaaabaabB AabbabbbabbbbbbB AaabaabbabbbbbbB AaaaaaabaabbabbB
      AaaaaaaaaaabaabB AabbabbbbbbbbbbB AaaaaaababbbbbbB AaaaaaaaaaababbB
      AaababbbbbbbbbbB AaaaaaaabbbbbbbB AaaabbbbbbbbbbbB AaaaaaaaaaaabbbB
      AaaabaaabbbabbbB AbBbaaabaaaaaaaa AaaaaaaaBaaabbba AbBbaabbaaabaaaa
      AaBbaaabaaaaaaaa AaaabaaaBbaabbba AaaaaaaaBaaabbaa AbbbaabbaabbaaaB
      AaBbaaabaaabaaaa AaaabaaaBaaabbaa AbBaabbaabbaabba AaBbabbaabbabbaa
      AaababbbBbbabaaa AaaabbbbBbbbaaaa AbBbaaabbaaabbba AaBbbaabbaabbbaa
      AbababababababaB AaaabbbbaaaabbbB AbabbaBaababbaba AabbaabbBbaabbaa
      AaBbbbaaaabbbbaa AbabababBabababa AbbabaababbabaaB AbabbabababaabaB
      AbBbaabbbbaabbba AaabaabbBbaabaaa AaBbaabaabaabbaa AaBbbabbbbabbbaa
      AbBabaabbaababba AabbbbaabbaaaabB AbbaabbabaabbaaB AaaaabBaabbaaaaa
      AbaabbBaabaaaaaa AaBaabbbaabaaaaa AaaaaaBaabbbaaba AaaaabaaBbbaabaa
      AbbabbaabaabaabB AabbabbabbaabaaB AbBaaabbbaabbbaa AaBbbaabbbaaabba
      AbbabbaabbaabaaB AbbaaabbaabbbaaB AbbbbbbabaaaaaaB AaabbaaabbbaabbB
      AaaabbbbaabbaabB AaBbaabbbbbbaaaa AaBaaababbbabbba AbaaabaaabbbabbB
      """;
  private static final String THREE_SUBSETS =
      """
      AabBaabbaccbcccC AaaBaabbCcbbcccb AaaacaabCcbbccbB AccCaaccaabbabbB
      AaaaaaaaBbccbbcC AabBaabbaaccaacC AacCaaccbbbbbbbB AabbaabbCcbbccbB
      AaaaaaaaBbbbcccC AaaabbbbBbbbcccC AaaabbBbcccccccC AabcaaBcaabcaabC
      AbbcabBcabbcabbC AbccaBccabccabcC AabBabbcbbccbccC AabBcaabCcaaccca
      AaaBaabbabbcbbcC AbbBaabbCaabccaa AaaabbccBbccbbcC AacCaaccaaccbbbB
      AbbBabbbacccaccC AaaBaaabCccbcccb AaaaaaBbabccabcC AaaabbaaCcBaccba
      AbcCaBccaabbaaaa AabcaabcBbcccccC AbbabcCbBccbabba AaaaabBabcCbbccb
      AaccbbacBbacaacC AbbaaBbacaaccccC AabbabccabCcaabB AaaacaaaCcbbcccB
      AaaaaaacBbccbccC AccCaaccaabcaabB AabBaabcaaccaccC AbcaaBcaabCaabca
      AaaabbBbccCcaaaa AbcabcabCaBcabca AbcacabcBCababca AabbccaabbCcaabB
      AabbbbCcccaaaabB AbaBababcccccccC AaaaaaaaCbcbcbcB AaccbBccaaccbbcC
      AacCaabbaaccaabB AccabcCbaccabccB AbabccCcccccabaB AaaacbcbCbcbcbcB
      AbaBababababcccC AccCabbbacccabbB AaacbBbcaaacbbbC AaaacBbccbbccbbC
      AcccaBbbabbbaccC AaacbbbcBbbcaaaC AbbaaBbaabbacccC AaaaaaaacbBccbbC
      AbbaaBbacccccccC AaccaabbaaBbaacC AaccbbccBbccaacC AaaaaaaaaaaacBbC
      AaaCaaabaaacaaaB AcccbcccacccBccC AbaBcccccccccccC AbbBcabbCcabccca
      """;
  private static final String[] PARTITIONS = {ONE_SUBSET, TWO_SUBSETS, THREE_SUBSETS};

  /** By index width and index, the weight of the second endpoint, in 64ths. */
  private static final int[][] WEIGHTS = {
    {},
    {},
    {0, 21, 43, 64},
    {0, 9, 18, 27, 37, 46, 55, 64},
    {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}
  };

  private final int[][] endpoints = new int[6][4];
  private final int[] firstWeights = new int[16];
  private final int[] secondWeights = new int[16];
  private long low;
  private long high;

  /** Fills the block with pixels that have red in their lowest byte. */
  void decode(long first, long second, int[] block) {
    int number = Long.numberOfTrailingZeros(first);
    if (number >= MODES.length) {
      Arrays.fill(block, 0);
      return;
    }
    low = first;
    high = second;
    readBits(number + 1);
    BlockMode mode = MODES[number];
    String partitions = PARTITIONS[mode.subsets() - 1];
    int word = readBits(mode.partition()) * 17;
    int rotation = readBits(mode.rotation());
    boolean swapped = readBits(mode.indexSwap()) == 1;
    readEndpoints(mode);
    readWeights(mode.index(), partitions, word, firstWeights);
    int[] others = firstWeights;
    if (mode.secondIndex() > 0) {
      others = secondWeights;
      readWeights(mode.secondIndex(), partitions, word, others);
    }
    for (int i = 0; i < 16; i++) {
      int end = 2 * ((partitions.charAt(word + i) & 3) - 1);
      int pixel = 0;
      for (int channel = 0; channel < 4; channel++) {
        int weight = (channel == 3) == swapped ? firstWeights[i] : others[i];
        int value =
            (endpoints[end][channel] * (64 - weight) + endpoints[end + 1][channel] * weight + 32)
                >> 6;
        // A rotation lets alpha trade places with red, green or blue.
        int place = channel == 3 ? (rotation + 3) % 4 : channel == rotation - 1 ? 3 : channel;
        pixel |= value << (8 * place);
      }
      block[i] = pixel;
    }
  }

  private void readEndpoints(BlockMode mode) {
    int count = 2 * mode.subsets();
    for (int channel = 0; channel < 4; channel++) {
      for (int end = 0; end < count; end++) {
        endpoints[end][channel] = readBits(channel < 3 ? mode.colour() : mode.alpha());
      }
    }
    int pBits = Math.min(mode.pBitsPerSubset(), 1);
    int pBit = 0;
    for (int end = 0; end < count; end++) {
      if (end % 2 < mode.pBitsPerSubset()) {
        pBit = readBits(1);
      }
      for (int channel = 0; channel < 4; channel++) {
        int bits = channel < 3 ? mode.colour() : mode.alpha();
        int value = (endpoints[end][channel] << pBits) | pBit;
        endpoints[end][channel] = bits == 0 ? 255 : widen(value, bits + pBits);
      }
    }
  }

  private void readWeights(int bits, String partitions, int word, int[] weights) {
    for (int i = 0; i < 16; i++) {
      weights[i] = WEIGHTS[bits][readBits(partitions.charAt(word + i) < 'a' ? bits - 1 : bits)];
    }
  }

  private int readBits(int bits) {
    if (bits == 0) {
      return 0;
    }
    int value = (int) low & ((1 << bits) - 1);
    low = (low >>> bits) | (high << (64 - bits));
    high >>>= bits;
    return value;
  }

  /** A value of four to eight bits as one of eight. */
  static int widen(int value, int bits) {
    return (value << (8 - bits)) | (value >> (2 * bits - 8));
  }
}
