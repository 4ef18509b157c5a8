package dev.diorama.assets.image;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images.Size;
import java.util.Optional;

/** An image file whose header has been read, and found to be within the limits. */
interface ImageDecoder {
  Size size();

  Pixels decode();

  default char[] red16() {
    byte[] rgba = decode().rgba();
    char[] red = new char[rgba.length / 4];
    for (int i = 0; i < red.length; i++) {
      red[i] = (char) (0x101 * Byte.toUnsignedInt(rgba[4 * i]));
    }
    return red;
  }

  default Optional<MipChain> blocks() {
    return Optional.empty();
  }

  /** The size that a header states, if it may be decoded. */
  static Size checkedSize(long width, long height) {
    if (width > Images.MAX_SIDE || height > Images.MAX_SIDE) {
      throw new Refusal(
          "it is %d x %d pixels, and the limit is %d a side."
              .formatted(width, height, Images.MAX_SIDE));
    }
    if (width < 1 || height < 1) {
      throw damaged("%d x %d pixels".formatted(width, height));
    }
    return new Size((int) width, (int) height);
  }

  static Refusal damaged(String detail) {
    return new Refusal("it is damaged (%s).".formatted(detail));
  }

  static Refusal unsupported(String kind) {
    return new Refusal("it is %s, which cannot be used as a texture.".formatted(kind));
  }
}
