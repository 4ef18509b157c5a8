package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.BasisWriter;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.image.Resampling;
import dev.diorama.assets.web.ImageUse.Alpha;
import java.util.List;
import java.util.stream.Stream;

/** Scales and encodes pixels as suits their use. */
final class TextureEncoder {
  /** {@link TextureCodec#AUTO} leaves images as they are up to so many bytes of GPU memory. */
  static final long UNCOMPRESSED_BUDGET = 200_000_000;

  /** Part of every name in the cache. Raise it when any scaled or encoded image comes out anew. */
  private static final int VERSION = 2;

  private static final int COLOUR_QUALITY = 85;

  /** Above 90, stb keeps every channel at full size, as data needs. */
  private static final int DATA_QUALITY = 95;

  private TextureEncoder() {}

  /** The size with its longest side cut down to {@code largest}, unless that is 0. */
  static Size clampSize(Size size, int largest) {
    double share = largest / (double) Math.max(size.width(), size.height());
    return largest == 0 || share >= 1
        ? size
        : new Size(
            (int) Math.max(Math.round(size.width() * share), 1),
            (int) Math.max(Math.round(size.height() * share), 1));
  }

  /** The name in the cache of an image that is made of these files, laid out as described. */
  static String cacheKey(Stream<Blob> files, Object layout, ImageUse use, ImageFormat format) {
    return Blob.of(List.of(VERSION, files.map(Blob::hash).toList(), layout, use, format).toString())
        .hash();
  }

  /** What an image is written as, if it has to be. {@code like} is its {@link #defaultFormat}. */
  static ImageFormat format(TextureCodec codec, ImageUse use, ImageFormat like) {
    if (use.exact()) {
      return ImageFormat.PNG;
    }
    return switch (codec) {
      case JPEG -> ImageFormat.JPEG;
      case KTX2 -> ImageFormat.KTX2;
      case AUTO, KEEP -> like;
    };
  }

  /** What an image is written as, if it has to be and no format is asked for. */
  static ImageFormat defaultFormat(Blob image) {
    if (Images.isBasis(image)) {
      return ImageFormat.KTX2;
    }
    // Nothing here writes WebP, and as PNG a photograph would be many times as large.
    return switch (ImageFormat.of(image).orElseThrow()) {
      case JPEG, WEBP -> ImageFormat.JPEG;
      default -> ImageFormat.PNG;
    };
  }

  static Resampling scaling(ImageUse use) {
    return new Resampling(use.isColour(), use.alpha() == Alpha.COVERAGE);
  }

  /** JPEG becomes PNG if there is alpha to keep. KTX2 needs sides that are multiples of four. */
  static Blob encode(Pixels pixels, ImageUse use, ImageFormat format) {
    boolean alpha = use.alpha() != Alpha.UNUSED && !pixels.isOpaque();
    if (format == ImageFormat.KTX2) {
      return BasisWriter.encode(scaling(use).mipmaps(pixels), use.isColour(), alpha);
    }
    return format == ImageFormat.JPEG && !alpha
        ? Images.encodeJpeg(pixels, use.isColour() ? COLOUR_QUALITY : DATA_QUALITY)
        : Images.encodePng(pixels);
  }
}
