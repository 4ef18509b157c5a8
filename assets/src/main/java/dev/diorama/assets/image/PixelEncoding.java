package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;

/** How a GPU texture file lays out the pixels of one mipmap level. */
sealed interface PixelEncoding permits BlockFormat, PackedPixelFormat {
  long bytes(Size size);

  /** The level must have as many bytes as {@link #bytes} says. */
  Pixels decode(Size size, Blob level);

  /**
   * Gives blue the Z of the unit normal whose X and Y are in red and green. Images of two channels
   * are normal maps, and glTF's have three.
   */
  static void completeNormals(byte[] rgba) {
    for (int at = 0; at < rgba.length; at += 4) {
      double x = (rgba[at] & 255) / 127.5 - 1;
      double y = (rgba[at + 1] & 255) / 127.5 - 1;
      rgba[at + 2] = (byte) Math.round((Math.sqrt(Math.max(1 - x * x - y * y, 0)) + 1) * 127.5);
    }
  }
}
