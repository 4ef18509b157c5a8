package dev.diorama.assets.light;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.image.Pixels;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * An equirectangular environment map: +Y is at the top, +X in the middle and +Z to the right of
 * that. It is twice as wide as high, and its sides are powers of two.
 *
 * @param rgb three floats a pixel, in linear light
 */
@SuppressWarnings("ArrayRecordComponent")
public record Panorama(int height, float[] rgb) {
  /** Samples a function from direction to radiance at each pixel. */
  public static Panorama of(int height, Function<Vector3fc, Vector3fc> light) {
    Panorama panorama = new Panorama(height, new float[6 * height * height]);
    Vector3f direction = new Vector3f();
    for (int pixel = 0; pixel < 2 * height * height; pixel++) {
      Vector3fc colour = light.apply(panorama.direction(pixel, direction));
      for (int i = 0; i < 3; i++) {
        panorama.rgb[3 * pixel + i] = colour.get(i);
      }
    }
    return panorama;
  }

  /**
   * Reads a Radiance {@code .hdr} or an OpenEXR image. Its refusals are clauses, for {@link
   * Refusal#in}.
   */
  public static Panorama decode(Blob file) {
    return Exr.isExr(file) ? ExrPanorama.read(file) : RadianceFile.decode(file);
  }

  public int width() {
    return 2 * height;
  }

  /** From the top, in radians. */
  public double polarAngle(int row) {
    return Math.PI * (row + 0.5) / height;
  }

  /** Where a pixel's light comes from. Pixels count along the rows. */
  public Vector3f direction(int pixel, Vector3f dest) {
    double polar = polarAngle(pixel / width());
    double around = Math.PI * ((pixel % width() + 0.5) / height - 1);
    double level = Math.sin(polar);
    return dest.set(level * Math.cos(around), Math.cos(polar), level * Math.sin(around));
  }

  /** As RGBE, where light is each of red, green and blue times 2^(alpha - 136). */
  public Pixels rgbe() {
    byte[] bytes = new byte[4 * width() * height];
    for (int pixel = 0; pixel < width() * height; pixel++) {
      float peak = Math.max(rgb[3 * pixel], Math.max(rgb[3 * pixel + 1], rgb[3 * pixel + 2]));
      int exponent = Math.max(Math.getExponent(peak) + 1, -100);
      for (int i = 0; i < 3; i++) {
        bytes[4 * pixel + i] =
            (byte) Math.min(Math.round(Math.scalb(rgb[3 * pixel + i], 8 - exponent)), 255);
      }
      bytes[4 * pixel + 3] = (byte) (exponent + 128);
    }
    return new Pixels(width(), height, bytes);
  }

  /** As a Radiance {@code .hdr}, with no run lengths. */
  public Blob radianceFile() {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n"
            .formatted(height, width())
            .getBytes(StandardCharsets.US_ASCII));
    file.writeBytes(rgbe().rgba());
    return Blob.of(file.toByteArray());
  }
}
