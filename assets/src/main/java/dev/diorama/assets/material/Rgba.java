package dev.diorama.assets.material;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import java.util.HexFormat;
import java.util.stream.DoubleStream;
import org.joml.Vector3f;

/** A colour in linear light, with straight alpha. */
public record Rgba(float red, float green, float blue, float alpha) {
  public static final Rgba WHITE = new Rgba(1, 1, 1, 1);

  /** Four numbers; white if absent. */
  public static Rgba of(JsonCursor field) {
    float[] parts = field.numbers(1, 1, 1, 1);
    return new Rgba(parts[0], parts[1], parts[2], parts[3]);
  }

  /** Three numbers; this grey if absent. */
  public static Rgba opaque(JsonCursor field, float otherwise) {
    float[] parts = field.numbers(otherwise, otherwise, otherwise);
    return new Rgba(parts[0], parts[1], parts[2], 1);
  }

  /** An opaque colour written as 0xRRGGBB in sRGB. */
  public static Rgba ofSrgb(int rgb) {
    return new Rgba(
        toLinear((rgb >> 16 & 255) / 255.0),
        toLinear((rgb >> 8 & 255) / 255.0),
        toLinear((rgb & 255) / 255.0),
        1);
  }

  public static float toLinear(double srgb) {
    return (float) (srgb <= 0.04045 ? srgb / 12.92 : Math.pow((srgb + 0.055) / 1.055, 2.4));
  }

  public static float toSrgb(double linear) {
    return (float)
        (linear <= 0.0031308 ? linear * 12.92 : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
  }

  /** As "#rrggbb" in sRGB, with the alpha after it unless it is opaque. */
  public String hex() {
    String rgba = HexFormat.of().toHexDigits(Integer.rotateLeft(argb(), 8));
    return "#" + (alpha < 1 ? rgba : rgba.substring(0, 6));
  }

  /** In sRGB, a byte for each part, with alpha in the highest. */
  public int argb() {
    return DoubleStream.of(alpha, toSrgb(red), toSrgb(green), toSrgb(blue))
        .mapToInt(part -> Math.clamp(Math.round(255 * part), 0, 255))
        .reduce(0, (bits, part) -> bits << 8 | part);
  }

  public Rgba times(Rgba other) {
    return new Rgba(red * other.red, green * other.green, blue * other.blue, alpha * other.alpha);
  }

  /** Alpha stays as it is. */
  public Rgba times(float factor) {
    return times(new Rgba(factor, factor, factor, 1));
  }

  public Rgba withAlpha(float other) {
    return new Rgba(red, green, blue, other);
  }

  /** The largest of red, green and blue. */
  public float max() {
    return Math.max(red, Math.max(green, blue));
  }

  public boolean isGrey() {
    return red == green && green == blue;
  }

  public Vector3f rgb() {
    return new Vector3f(red, green, blue);
  }

  public Json json() {
    return Json.array(red, green, blue, alpha);
  }

  /** Of linear light, by Rec. 709. */
  public static float luminance(float red, float green, float blue) {
    return 0.2126f * red + 0.7152f * green + 0.0722f * blue;
  }
}
