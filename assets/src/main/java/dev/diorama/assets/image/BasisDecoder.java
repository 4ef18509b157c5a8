package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/**
 * Basis Universal pixels, which libktx transcodes. It never sees the user's file: each level goes
 * to it in a new one, whose every size and offset is ours.
 *
 * @param model {@link #ETC1S} or {@link #UASTC}
 * @param channels for each of the model's samples, the number that says which channels it holds
 */
record BasisDecoder(Size size, int model, List<Integer> channels, List<Supplier<Level>> levels)
    implements ImageDecoder {
  static final int ETC1S = 163;
  static final int UASTC = 166;
  private static final int ETC1S_GREEN = 4;
  private static final int UASTC_RED_THEN_GREEN = 5;
  private static final int UASTC_RED_GREEN = 6;

  /** ETC1S's global data has a header of this size, then a record of this size for each level. */
  private static final int RECORD_BYTES = 20;

  /** A level's bytes, and the parts of the global data that go with them. */
  record Level(Blob bytes, List<Blob> globals) {}

  static BasisDecoder uastc(Size size, HeaderReader descriptor, List<Supplier<Blob>> levels) {
    return new BasisDecoder(
        size,
        UASTC,
        channels(descriptor, 1),
        levels.stream().<Supplier<Level>>map(l -> () -> new Level(l.get(), List.of())).toList());
  }

  static BasisDecoder etc1s(
      Size size, HeaderReader descriptor, HeaderReader globals, List<Blob> stored) {
    List<Integer> channels = channels(descriptor, descriptor.u16(10) > 40 ? 2 : 1);
    long codebookBytes = globals.u32(4) + globals.u32(8) + globals.u32(12) + globals.u32(16);
    Blob codebooks = globals.slice(RECORD_BYTES * (stored.size() + 1L), codebookBytes);
    Etc1sCodebooks.check(globals, new HeaderReader(codebooks));
    List<Supplier<Level>> levels =
        IntStream.range(0, stored.size())
            .<Supplier<Level>>mapToObj(index -> {
              Blob slices = globals.slice(RECORD_BYTES * (index + 1L), RECORD_BYTES);
              checkSlices(
                  new HeaderReader(slices), new HeaderReader(stored.get(index)), channels.size());
              List<Blob> parts = List.of(globals.slice(0, RECORD_BYTES), slices, codebooks);
              return () -> new Level(stored.get(index), parts);
            })
            .toList();
    return new BasisDecoder(size, ETC1S, channels, levels);
  }

  private static List<Integer> channels(HeaderReader descriptor, int samples) {
    return IntStream.range(0, samples).mapToObj(i -> descriptor.u8(31 + 16L * i) & 15).toList();
  }

  /**
   * A level has a slice for colour and may have one for alpha. Only a video's frames have flags.
   */
  private static void checkSlices(HeaderReader slices, HeaderReader level, int count) {
    if (slices.i32(0) != 0 || slices.i32(8) == 0 || (slices.i32(16) != 0) != (count == 2)) {
      throw ImageDecoder.damaged("its Basis slices do not match its channels");
    }
    level.require(slices.u32(4), slices.u32(8));
    level.require(slices.u32(12), slices.u32(16));
  }

  @Override
  public Pixels decode() {
    byte[] rgba = transcode(0, KTX.KTX_TTF_RGBA32, PackedPixelFormat.RGBA);
    if (hasGreenInAlpha()) {
      for (int at = 0; at < rgba.length; at += 4) {
        rgba[at + 1] = rgba[at + 3];
        rgba[at + 3] = -1;
      }
    }
    if (hasTwoChannels()) {
      PixelEncoding.completeNormals(rgba);
    }
    return new Pixels(size.width(), size.height(), rgba);
  }

  @Override
  public Optional<MipChain> blocks() {
    if (hasTwoChannels()) {
      return Optional.empty();
    }
    List<Blob> chain =
        IntStream.range(0, levels.size())
            .mapToObj(level -> Blob.of(transcode(level, KTX.KTX_TTF_BC7_RGBA, BlockFormat.BC7)))
            .toList();
    return Optional.of(new MipChain(BlockFormat.BC7, size.width(), size.height(), chain));
  }

  private boolean hasGreenInAlpha() {
    return channels.getLast() == (model == ETC1S ? ETC1S_GREEN : UASTC_RED_THEN_GREEN);
  }

  private boolean hasTwoChannels() {
    return hasGreenInAlpha() || (model == UASTC && channels.getFirst() == UASTC_RED_GREEN);
  }

  private byte[] transcode(int level, int target, PixelEncoding encoding) {
    try (Arena arena = Arena.ofConfined();
        MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      ByteBuffer file = fileOf(size.mipmap(level), levels.get(level).get(), arena);
      check(KTX.ktxTexture2_CreateFromMemory(file, KTX.KTX_TEXTURE_CREATE_NO_FLAGS, handle));
      ktxTexture2 texture = ktxTexture2.create(handle.get(0));
      try {
        check(KTX.ktxTexture2_TranscodeBasis(texture, target, 0));
        byte[] bytes = new byte[(int) encoding.bytes(size.mipmap(level))];
        texture.pData().get(bytes);
        return bytes;
      } finally {
        KTX.ktxTexture2_Destroy(texture);
      }
    }
  }

  private static void check(int error) {
    if (error != KTX.KTX_SUCCESS) {
      throw ImageDecoder.damaged("Basis: " + KTX.ktxErrorString(error));
    }
  }

  /** A KTX 2 file of one level: header, level index, format descriptor, global data and pixels. */
  private ByteBuffer fileOf(Size size, Level level, Arena arena) {
    boolean etc1s = model == ETC1S;
    int descriptorAt = Ktx2.HEADER_BYTES + Ktx2.LEVEL_BYTES;
    int descriptorBytes = 28 + 16 * channels.size();
    long globalsAt = etc1s ? Math.ceilDiv(descriptorAt + descriptorBytes, 8) * 8L : 0;
    long globalBytes = level.globals().stream().mapToLong(Blob::size).sum();
    long levelAt = etc1s ? globalsAt + globalBytes : 160;
    int levelBytes = level.bytes().size();
    if (levelAt + levelBytes > Blob.MAX_SIZE) {
      throw ImageDecoder.damaged("its parts overlap");
    }
    ByteBuffer file =
        arena.allocate(levelAt + levelBytes).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    file.put(HexFormat.of().parseHex(ImageFormat.KTX2_SIGNATURE));
    int[] header = {0, 1, size.width(), size.height(), 0, 0, 1, 1, etc1s ? Ktx2.BASIS_LZ : 0};
    IntStream.of(header).forEach(file::putInt);
    file.putInt(descriptorAt).putInt(descriptorBytes).putLong(0);
    file.putLong(globalsAt).putLong(globalBytes);
    file.putLong(levelAt).putLong(levelBytes).putLong(etc1s ? 0 : levelBytes);

    file.putInt(descriptorBytes)
        .putInt(0)
        .putShort((short) 2)
        .putShort((short) (descriptorBytes - 4));
    // The colour model, then BT.709 primaries, no transfer function, and blocks of 4 x 4.
    file.put(new byte[] {(byte) model, 1, 1, 0, 3, 3, 0, 0});
    file.putLong(etc1s ? (channels.size() == 2 ? 0x0808 : 8) : 16);
    for (int sample = 0; sample < channels.size(); sample++) {
      // RGBA for UASTC; RGB, then alpha, for ETC1S. What they really hold is sorted out afterwards.
      int channel = etc1s ? 15 * sample : 3;
      file.putShort((short) (64 * sample)).put((byte) (etc1s ? 63 : 127)).put((byte) channel);
      file.putInt(0).putInt(0).putInt(-1);
    }
    file.position((int) globalsAt);
    level.globals().forEach(part -> file.put(part.buffer()));
    return file.position((int) levelAt).put(level.bytes().buffer()).flip();
  }
}
