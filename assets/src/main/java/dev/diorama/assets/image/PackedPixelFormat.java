package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;
import java.nio.ByteBuffer;

/**
 * Uncompressed pixels of up to eight bytes, with a bit mask for each channel. A mask of zero means
 * that there is no such channel.
 */
record PackedPixelFormat(int pixelBytes, long red, long green, long blue, long alpha)
    implements PixelEncoding {
  static final PackedPixelFormat GREY = new PackedPixelFormat(1, 0xff, 0xff, 0xff, 0);
  static final PackedPixelFormat RG = new PackedPixelFormat(2, 0xff, 0xff00, 0, 0);
  static final PackedPixelFormat RGB565 = new PackedPixelFormat(2, 0xf800, 0x7e0, 0x1f, 0);
  static final PackedPixelFormat RGB = new PackedPixelFormat(3, 0xff, 0xff00, 0xff0000, 0);
  static final PackedPixelFormat BGR = new PackedPixelFormat(3, 0xff0000, 0xff00, 0xff, 0);
  static final PackedPixelFormat RGBA =
      new PackedPixelFormat(4, 0xff, 0xff00, 0xff0000, 0xff000000L);
  static final PackedPixelFormat BGRA =
      new PackedPixelFormat(4, 0xff0000, 0xff00, 0xff, 0xff000000L);
  static final PackedPixelFormat BGRX = new PackedPixelFormat(4, 0xff0000, 0xff00, 0xff, 0);
  static final PackedPixelFormat GREY16 = new PackedPixelFormat(2, 0xffff, 0xffff, 0xffff, 0);
  static final PackedPixelFormat RGBA16 =
      new PackedPixelFormat(8, 0xffff, 0xffffL << 16, 0xffffL << 32, 0xffffL << 48);

  @Override
  public long bytes(Size size) {
    return (long) size.width() * size.height() * pixelBytes;
  }

  @Override
  public Pixels decode(Size size, Blob level) {
    if (equals(RGBA)) {
      return new Pixels(size.width(), size.height(), level.toArray());
    }
    ByteBuffer stored = level.buffer();
    byte[] rgba = new byte[size.width() * size.height() * 4];
    for (int at = 0; at < rgba.length; at += 4) {
      long pixel = 0;
      for (int i = 0; i < pixelBytes; i++) {
        pixel |= (stored.get() & 255L) << (8 * i);
      }
      rgba[at] = channel(pixel, red);
      rgba[at + 1] = channel(pixel, green);
      rgba[at + 2] = channel(pixel, blue);
      rgba[at + 3] = channel(pixel, alpha);
    }
    if (green != 0 && blue == 0) {
      PixelEncoding.completeNormals(rgba);
    }
    return new Pixels(size.width(), size.height(), rgba);
  }

  private static byte channel(long pixel, long mask) {
    int shift = Long.numberOfTrailingZeros(mask);
    long full = mask >>> shift;
    long value = (pixel & mask) >>> shift;
    return (byte) (full == 0 ? 255 : full == 255 ? value : (value * 255 + full / 2) / full);
  }
}
