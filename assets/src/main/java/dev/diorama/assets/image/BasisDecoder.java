package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.process.DecoderJob;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lwjgl.util.ktx.KTX;

/**
 * A KTX2 file of Basis Universal pixels.
 *
 * @param model {@link #ETC1S} or {@link #UASTC}
 * @param channels for each of the model's samples, the number that says which channels it holds
 */
record BasisDecoder(Blob file, Size size, int levels, int model, List<Integer> channels)
    implements ImageDecoder {
  private static final int ETC1S = 163;
  private static final int UASTC = 166;
  private static final int ETC1S_GREEN = 4;
  private static final int UASTC_RED_THEN_GREEN = 5;
  private static final int UASTC_RED_GREEN = 6;

  /** {@code descriptor} is the file's data format descriptor. */
  static BasisDecoder open(Blob file, Size size, int levels, HeaderReader descriptor) {
    int model = descriptor.u8(12);
    if (model != ETC1S && model != UASTC) {
      throw ImageDecoder.unsupported("KTX2 of colour model " + model);
    }
    int samples = model == ETC1S && descriptor.u16(10) > 40 ? 2 : 1;
    return new BasisDecoder(
        file,
        size,
        levels,
        model,
        IntStream.range(0, samples).mapToObj(i -> descriptor.u8(31 + 16L * i) & 15).toList());
  }

  @Override
  public Pixels decode() {
    byte[] rgba = transcode(KTX.KTX_TTF_RGBA32, PackedPixelFormat.RGBA, 1).getFirst().toArray();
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
    return hasTwoChannels()
        ? Optional.empty()
        : Optional.of(
            new MipChain(
                BlockFormat.BC7,
                size.width(),
                size.height(),
                transcode(KTX.KTX_TTF_BC7_RGBA, BlockFormat.BC7, levels)));
  }

  private boolean hasGreenInAlpha() {
    return channels.getLast() == (model == ETC1S ? ETC1S_GREEN : UASTC_RED_THEN_GREEN);
  }

  private boolean hasTwoChannels() {
    return hasGreenInAlpha() || (model == UASTC && channels.getFirst() == UASTC_RED_GREEN);
  }

  private List<Blob> transcode(int target, PixelEncoding encoding, int count) {
    List<Blob> chain =
        DecoderJob.of(
                BasisTranscoder.class,
                "it",
                BlockFormat.BC7.bytes(size),
                file,
                Blob.ofInts(target, count))
            .run();
    for (int level = 0; level < count; level++) {
      Ktx2.checkLength(chain.get(level).size(), encoding.bytes(size.mipmap(level)));
    }
    return chain;
  }
}
