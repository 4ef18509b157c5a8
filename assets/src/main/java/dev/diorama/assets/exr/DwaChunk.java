package dev.diorama.assets.exr;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;

/**
 * One chunk of OpenEXR's DWA compression, which texture libraries use and TinyEXR lacks. Colours
 * are coded as in JPEG, by a discrete cosine transform of 8 x 8 blocks in Y'CbCr; alpha by run
 * lengths; and any other channel by zlib.
 */
final class DwaChunk {
  private static final int PLAIN = 0;
  private static final int LOSSY = 1;
  private static final int RLE = 2;
  private static final int END_OF_BLOCK = 0xff00;

  /** For each coefficient as they are stored, its place in the block. */
  private static final int[] ZIGZAG =
      IntStream.range(0, 64)
          .boxed()
          .sorted(
              Comparator.<Integer>comparingInt(at -> at / 8 + at % 8)
                  .thenComparingInt(at -> (at / 8 + at % 8) % 2 == 0 ? at % 8 : at / 8))
          .mapToInt(at -> at)
          .toArray();

  /** By frequency and then by sample. */
  private static final float[] COSINES = new float[64];

  /**
   * By a half's bits, the linear light that it stands for: a power of 2.2 up to one, and an
   * exponential above.
   */
  private static final float[] TO_LINEAR = new float[1 << 16];

  static {
    for (int i = 0; i < COSINES.length; i++) {
      COSINES[i] =
          (float)
              (Math.cos((2 * (i % 8) + 1) * Math.floorDiv(i, 8) * Math.PI / 16)
                  * (i < 8 ? Math.sqrt(0.125) : 0.5));
    }
    for (int bits = 0; bits < TO_LINEAR.length; bits++) {
      float coded = Float.float16ToFloat((short) bits);
      double size = Math.abs(coded);
      TO_LINEAR[bits] =
          (float)
              Math.copySign(size <= 1 ? Math.pow(size, 2.2) : Math.exp(2.2 * (size - 1)), coded);
    }
  }

  /**
   * @param colour 0 to 2 for red, green and blue, which are coded together, or else -1
   */
  private record ChannelRule(int scheme, int colour) {}

  private final List<ExrHeader.ExrChannel> channels;
  private final int width;
  private final int height;
  private final float[][] planes;

  private DwaChunk(List<ExrHeader.ExrChannel> channels, int width, int height) {
    this.channels = channels;
    this.width = width;
    this.height = height;
    planes = new float[channels.size()][width * height];
  }

  /** Each channel's samples, row by row. Damage shows as a refusal or as an index out of bounds. */
  static float[][] decode(Blob data, List<ExrHeader.ExrChannel> channels, int width, int height) {
    DwaChunk chunk = new DwaChunk(channels, width, height);
    int rawBytes =
        Math.multiplyExact(
            width * height, channels.stream().mapToInt(ExrHeader.ExrChannel::bytes).sum());
    // What would not get smaller is stored as it is.
    if (data.size() == rawBytes) {
      chunk.readRaw(data.buffer());
    } else {
      chunk.readPacked(data, rawBytes);
    }
    return chunk.planes;
  }

  private void readRaw(ByteBuffer in) {
    for (int row = 0; row < height; row++) {
      for (int channel = 0; channel < planes.length; channel++) {
        read(in, channel, row * width, width);
      }
    }
  }

  private void read(ByteBuffer in, int channel, int first, int count) {
    ExrHeader.ExrChannel type = channels.get(channel);
    for (int i = 0; i < count; i++) {
      planes[channel][first + i] = type.value(in, in.position() + i * type.bytes());
    }
    in.position(in.position() + count * type.bytes());
  }

  private void readPacked(Blob data, int rawBytes) {
    ByteBuffer in = data.buffer();
    IntSupplier count = () -> Math.toIntExact(in.getLong());
    if (count.getAsInt() != 2) {
      throw new Refusal(
          "its DWA compression is of another version than 2. Save it with ZIP or PIZ.");
    }
    int plainBytes = count.getAsInt();
    int[] packedBytes = IntStream.generate(count).limit(4).toArray();
    int runBytes = count.getAsInt();
    int unpackedRunBytes = count.getAsInt();
    int acCount = count.getAsInt();
    int dcCount = count.getAsInt();
    boolean isHuffman = count.getAsInt() == 0;
    // Blocks at the edges are whole, and runs can be longer than what they stand for.
    long most = 2L * rawBytes + 64L * planes.length * (width + height + 8);
    if (IntStream.of(plainBytes, runBytes, unpackedRunBytes, acCount, dcCount)
        .anyMatch(size -> size > most)) {
      throw Refusal.damaged("a chunk is larger than its pixels");
    }
    List<ChannelRule> rules = rules(in);
    List<Blob> parts = new ArrayList<>();
    for (int length : packedBytes) {
      parts.add(data.slice(in.position(), length));
      in.position(in.position() + length);
    }
    ByteBuffer plain = inflate(parts.get(0), plainBytes);
    ShortBuffer ac =
        isHuffman && acCount > 0
            ? ExrHuffman.decode(parts.get(1), acCount)
            : inflate(parts.get(1), 2 * acCount).asShortBuffer();
    ShortBuffer dc = undoPrediction(inflate(parts.get(2), 2 * dcCount).array());
    ByteBuffer runs = expandRuns(inflate(parts.get(3), runBytes), unpackedRunBytes);
    BitSet done = new BitSet();
    for (int[] set : colourSets(rules)) {
      readBlocks(set, dc, ac);
      IntStream.of(set).forEach(done::set);
    }
    for (int channel = done.nextClearBit(0);
        channel < planes.length;
        channel = done.nextClearBit(channel + 1)) {
      switch (rules.get(channel).scheme()) {
        case LOSSY -> readBlocks(new int[] {channel}, dc, ac);
        case RLE ->
            read(
                interleave(runs, channels.get(channel).bytes(), width * height),
                channel,
                0,
                width * height);
        default -> read(plain, channel, 0, width * height);
      }
    }
  }

  /** The chunk lists rules by a channel's suffix and type. This gives each channel's. */
  private List<ChannelRule> rules(ByteBuffer in) {
    List<ChannelRule> rules =
        new ArrayList<>(Collections.nCopies(planes.length, new ChannelRule(PLAIN, -1)));
    for (int end = in.position() + Short.toUnsignedInt(in.getShort()); in.position() < end; ) {
      String suffix = ExrHeader.text(in);
      int bits = Byte.toUnsignedInt(in.get());
      int type = in.get();
      for (int channel = 0; channel < planes.length; channel++) {
        String own = channels.get(channel).suffix();
        if (channels.get(channel).type() == type
            && ((bits & 1) == 0 ? own.equals(suffix) : own.equalsIgnoreCase(suffix))) {
          rules.set(channel, new ChannelRule((bits >> 2) & 3, (bits >> 4) - 1));
        }
      }
    }
    return rules;
  }

  /**
   * The red, green and blue of each layer that has all three, in the order of the layers' names.
   */
  private List<int[]> colourSets(List<ChannelRule> rules) {
    Map<String, int[]> sets = new TreeMap<>();
    for (int channel = 0; channel < planes.length; channel++) {
      int colour = rules.get(channel).colour();
      if (colour >= 0) {
        String layer = channels.get(channel).layer().replaceFirst("\\.$", "");
        sets.computeIfAbsent(layer, _ -> new int[] {-1, -1, -1})[colour] = channel;
      }
    }
    return sets.values().stream()
        .filter(set -> IntStream.of(set).allMatch(channel -> channel >= 0))
        .toList();
  }

  private static ByteBuffer inflate(Blob packed, int length) {
    try (InputStream in = new InflaterInputStream(packed.stream())) {
      return ByteBuffer.wrap(in.readNBytes(length)).order(ByteOrder.LITTLE_ENDIAN);
    } catch (IOException e) {
      throw Refusal.damaged("zlib: " + e.getMessage());
    }
  }

  /**
   * Each byte is stored as its difference from the last, and the low bytes come before the high
   * ones.
   */
  private static ShortBuffer undoPrediction(byte[] bytes) {
    for (int i = 1; i < bytes.length; i++) {
      bytes[i] = (byte) (bytes[i] + bytes[i - 1] - 128);
    }
    return interleave(ByteBuffer.wrap(bytes), 2, bytes.length / 2).asShortBuffer();
  }

  /** Reads {@code count} numbers of {@code size} bytes that are stored as byte planes. */
  private static ByteBuffer interleave(ByteBuffer in, int size, int count) {
    byte[] bytes = new byte[size * count];
    for (int plane = 0; plane < size; plane++) {
      for (int i = 0; i < count; i++) {
        bytes[i * size + plane] = in.get();
      }
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer expandRuns(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    for (int at = 0, run; in.hasRemaining(); at += run) {
      int code = in.get();
      run = code < 0 ? -code : code + 1;
      if (code < 0) {
        in.get(bytes, at, run);
      } else {
        Arrays.fill(bytes, at, at + run, in.get());
      }
    }
    return ByteBuffer.wrap(bytes);
  }

  /** The DC coefficients are stored channel by channel, and the AC coefficients block by block. */
  private void readBlocks(int[] set, ShortBuffer dc, ShortBuffer ac) {
    int across = Math.ceilDiv(width, 8);
    int count = across * Math.ceilDiv(height, 8);
    float[][] blocks = new float[set.length][64];
    float[] scratch = new float[64];
    for (int block = 0; block < count; block++) {
      for (int i = 0; i < set.length; i++) {
        readCoefficients(dc.get(dc.position() + i * count + block), ac, blocks[i]);
        inverseDctTransposed(blocks[i], scratch);
        inverseDctTransposed(scratch, blocks[i]);
      }
      if (set.length == 3) {
        toRgb(blocks[0], blocks[1], blocks[2]);
      }
      for (int i = 0; i < set.length; i++) {
        store(
            blocks[i],
            planes[set[i]],
            8 * (block % across),
            8 * (block / across),
            set.length == 1 && channels.get(set[i]).isLinear());
      }
    }
    dc.position(dc.position() + set.length * count);
  }

  private static void readCoefficients(short first, ShortBuffer ac, float[] block) {
    Arrays.fill(block, 0);
    block[0] = Float.float16ToFloat(first);
    for (int at = 1; at < 64; ) {
      int code = Short.toUnsignedInt(ac.get());
      if (code < END_OF_BLOCK) {
        block[ZIGZAG[at++]] = Float.float16ToFloat((short) code);
      } else {
        at += code == END_OF_BLOCK ? 64 : code & 255;
      }
    }
  }

  /**
   * The inverse DCT of each row, written as a column. It skips zeros, which most coefficients are.
   */
  private static void inverseDctTransposed(float[] from, float[] to) {
    Arrays.fill(to, 0);
    for (int at = 0; at < 64; at++) {
      for (int sample = 0; from[at] != 0 && sample < 8; sample++) {
        to[8 * sample + at / 8] += from[at] * COSINES[8 * (at % 8) + sample];
      }
    }
  }

  /** In place, by ITU-R BT.709. */
  private static void toRgb(float[] first, float[] second, float[] third) {
    for (int i = 0; i < 64; i++) {
      float luma = first[i];
      float blue = second[i];
      float red = third[i];
      first[i] = luma + 1.5747f * red;
      second[i] = luma - 0.1873f * blue - 0.4682f * red;
      third[i] = luma + 1.8556f * blue;
    }
  }

  private void store(float[] block, float[] plane, int left, int top, boolean isLinear) {
    for (int y = 0; y < Math.min(8, height - top); y++) {
      for (int x = 0; x < Math.min(8, width - left); x++) {
        float coded = block[8 * y + x];
        plane[(top + y) * width + left + x] =
            isLinear ? coded : TO_LINEAR[Short.toUnsignedInt(Float.floatToFloat16(coded))];
      }
    }
  }
}
