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

  static Refusal unsupported(String kind) {
    return new Refusal("it is %s, which cannot be used as a texture.".formatted(kind));
  }
}
