package dev.diorama.assets.exr;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.image.Unorm8;
import dev.diorama.assets.process.DecoderJob;
import dev.diorama.assets.process.IsolatedDecoder;
import java.util.List;

/**
 * Reads OpenEXR files. Any thread may call it. Its refusals are clauses, for {@link Refusal#in}.
 */
public final class Exr {
  public static final String SUFFIX = "exr";

  private Exr() {}

  public static boolean isExr(Blob file) {
    return file.size() >= Integer.BYTES && file.buffer().getInt() == ExrHeader.MAGIC;
  }

  /** With nothing decoded, so the file's header is enough. */
  public static Images.Size size(Blob file) {
    return ExrHeader.of(file).size();
  }

  /**
   * Eight bits a channel, cut off at one. Colours go from linear light to sRGB; data, such as
   * normals, stays as it is.
   */
  public static Pixels pixels(Blob file, boolean isColour) {
    Images.Size size = size(file);
    return new Pixels(
        size.width(),
        size.height(),
        run(PixelDecoder.class, file, Blob.ofInts(isColour ? 1 : 0)).toArray());
  }

  /**
   * The one result of a decoder that is given the file and any more input, and calls {@link
   * ExrDecoding}.
   */
  public static Blob run(Class<? extends IsolatedDecoder> decoder, Blob... input) {
    // Pixels take far less time and memory than as many bytes of a model.
    return DecoderJob.of(decoder, "it", ExrHeader.of(input[0]).unpackedBytes() / 4, input)
        .run()
        .getFirst();
  }

  static final class PixelDecoder implements IsolatedDecoder {
    @Override
    public List<Blob> decode(List<Blob> input) {
      Images.Size size = size(input.getFirst());
      boolean isColour = input.getLast().ints()[0] == 1;
      byte[] bytes = new byte[4 * size.width() * size.height()];
      ExrDecoding.decode(
          input.getFirst(),
          (left, y, count, rgba) -> {
            for (int x = 0, at = 4 * (y * size.width() + left); x < count; x++) {
              float alpha = rgba[3][x];
              for (int i = 0; i < 3; i++) {
                bytes[at++] =
                    isColour
                        ? Unorm8.encodeSrgb(alpha > 0 ? rgba[i][x] / alpha : rgba[i][x])
                        : Unorm8.encode(rgba[i][x]);
              }
              bytes[at++] = Unorm8.encode(alpha);
            }
          });
      return List.of(Blob.of(bytes));
    }
  }
}
