package dev.diorama.assets.image;

import dev.diorama.assets.material.Rgba;
import java.util.stream.IntStream;

/** Converts between floats from 0 to 1 and a pixel's bytes, either linear or in sRGB. */
public final class Unorm8 {
  private static final float[] TO_LINEAR = new float[256];

  /** Fine enough that every byte survives a round trip. */
  private static final byte[] TO_SRGB = new byte[1 << 14];

  static {
    IntStream.range(0, TO_LINEAR.length).forEach(i -> TO_LINEAR[i] = Rgba.toLinear(i / 255.0));
    IntStream.range(0, TO_SRGB.length)
        .forEach(i -> TO_SRGB[i] = encode(Rgba.toSrgb(i / (TO_SRGB.length - 1.0))));
  }

  private Unorm8() {}

  public static byte encode(float value) {
    return (byte) Math.clamp(Math.round(value * 255), 0, 255);
  }

  static float decode(byte value) {
    return (value & 255) / 255f;
  }

  public static byte encodeSrgb(float linear) {
    int last = TO_SRGB.length - 1;
    return TO_SRGB[Math.clamp(Math.round(linear * last), 0, last)];
  }

  static float decodeSrgb(byte srgb) {
    return TO_LINEAR[srgb & 255];
  }
}
