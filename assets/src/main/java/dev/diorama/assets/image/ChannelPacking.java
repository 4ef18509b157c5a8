package dev.diorama.assets.image;

import java.util.Arrays;

/**
 * Texture channel packing: puts maps that come as images of their own into the channels where glTF
 * wants them. The result is as large as the larger of the two.
 */
public final class ChannelPacking {
  public static final Pixels WHITE = new Pixels(1, 1, new byte[] {-1, -1, -1, -1});

  private ChannelPacking() {}

  /** Roughness in green and metal in blue, each from its map's red. */
  public static Pixels metallicRoughness(Pixels rough, boolean isGloss, Pixels metal) {
    Pixels packed = blank(rough, metal);
    copy(rough, 0, packed, 1, isGloss ? 0xff : 0);
    copy(metal, 0, packed, 2, 0);
    return packed;
  }

  /** A colour map with the opacity map's alpha or, if that is opaque, its red. */
  public static Pixels withOpacity(Pixels colour, Pixels opacity) {
    Pixels packed = blank(colour, opacity);
    for (int channel = 0; channel < 3; channel++) {
      copy(colour, channel, packed, channel, 0);
    }
    copy(opacity, opacity.isOpaque() ? 0 : 3, packed, 3, 0);
    return packed;
  }

  private static Pixels blank(Pixels one, Pixels other) {
    int width = Math.max(one.width(), other.width());
    int height = Math.max(one.height(), other.height());
    byte[] rgba = new byte[4 * width * height];
    Arrays.fill(rgba, (byte) -1);
    return new Pixels(width, height, rgba);
  }

  private static void copy(
      Pixels from, int fromChannel, Pixels to, int toChannel, int flippedBits) {
    for (int y = 0, at = toChannel; y < to.height(); y++) {
      int row = y * from.height() / to.height() * from.width();
      for (int x = 0; x < to.width(); x++, at += 4) {
        to.rgba()[at] =
            (byte)
                (from.rgba()[4 * (row + x * from.width() / to.width()) + fromChannel]
                    ^ flippedBits);
      }
    }
  }
}
