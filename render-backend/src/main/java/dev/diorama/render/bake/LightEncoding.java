package dev.diorama.render.bake;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Rgba;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Light and directions as the pixels of a bake's images. A pixel is a word with red in its lowest
 * byte.
 */
final class LightEncoding {

  private LightEncoding() {}

  static float luminance(float[] rgb, int at) {
    return Rgba.luminance(rgb[at], rgb[at + 1], rgb[at + 2]);
  }

  /** Radiance's RGBE: a channel is its byte times two to the power of alpha less 136. */
  static int rgbe(float red, float green, float blue) {
    float most = Math.max(red, Math.max(green, blue));
    if (!(most > 1e-20f)) {
      return 0;
    }
    int exponent = Math.min(Math.getExponent(most * (256 / 255.5f)) + 1, 64);
    float scale = Math.scalb(256f, -exponent);
    return toByte(red * scale)
        | toByte(green * scale) << 8
        | toByte(blue * scale) << 16
        | (exponent + 128) << 24;
  }

  /**
   * The direction of a sum of vectors, with 128 for zero and 127 steps to one. Alpha has four bits
   * for how far they spread, over four for the share of the sun that arrives.
   *
   * @param total the sum of their lengths
   */
  static int direction(Vector3fc sum, float total, float sun) {
    boolean lit = sum.length() > 1e-12f;
    Vector3f unit = lit ? sum.normalize(new Vector3f()) : new Vector3f(0, 1, 0);
    int spread = lit ? (int) (15 * Math.pow(Math.max(1 - sum.length() / total, 0), 0.25)) : 0;
    return toByte(128 + 127 * unit.x)
        | toByte(128 + 127 * unit.y) << 8
        | toByte(128 + 127 * unit.z) << 16
        | Math.min(Math.round(15 * sun), 15) << 24
        | spread << 28;
  }

  static Vector3f direction(int pixel) {
    return new Vector3f(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255)
        .sub(128, 128, 128)
        .div(127);
  }

  static int toByte(float value) {
    return Math.clamp(Math.round(value), 0, 255);
  }

  static Blob png(int[] pixels, int width) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * pixels.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(pixels);
    return Images.encodePng(new Pixels(width, pixels.length / width, bytes.array()));
  }
}
