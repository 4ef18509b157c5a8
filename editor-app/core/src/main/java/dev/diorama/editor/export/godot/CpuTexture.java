package dev.diorama.editor.export.godot;

import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import org.joml.Matrix3x2fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/** Samples a decoded image as a GPU samples its first mipmap. Any thread may call it. */
final class CpuTexture {
  private static final int LINEAR_STEPS = 1 << 16;
  private static final float[] DECODED = new float[256];
  private static final byte[] ENCODED = new byte[LINEAR_STEPS + 1];

  static {
    for (int i = 0; i < DECODED.length; i++) {
      DECODED[i] = Rgba.toLinear(i / 255.0);
    }
    for (int i = 0; i < ENCODED.length; i++) {
      ENCODED[i] = (byte) Math.round(255 * Rgba.toSrgb(i / (double) LINEAR_STEPS));
    }
  }

  private final Pixels pixels;
  private final MapLayer layer;

  CpuTexture(Image image, MapLayer layer) {
    this.layer = layer;
    pixels = GodotImages.read(image, Images::decode);
    if (!layer.operation().equals(PixelOperation.NONE)) {
      for (int at = 0; at < pixels.rgba().length; at += 4) {
        layer.operation().apply(pixels.rgba(), at);
      }
    }
  }

  /** The value at a surface's texture coordinates, with colours in linear light. */
  Vector4f sample(float u, float v, Vector4f dest) {
    Matrix3x2fc m = layer.transform();
    float x = (m.m00() * u + m.m10() * v + m.m20()) * pixels.width();
    float y = (m.m01() * u + m.m11() * v + m.m21()) * pixels.height();
    dest.zero();
    if (layer.sampler().magnify() == Sampler.Filter.NEAREST) {
      add((int) Math.floor(x), (int) Math.floor(y), 1, dest);
      return dest;
    }
    int left = (int) Math.floor(x - 0.5f);
    int top = (int) Math.floor(y - 0.5f);
    float across = x - 0.5f - left;
    float down = y - 0.5f - top;
    add(left, top, (1 - across) * (1 - down), dest);
    add(left + 1, top, across * (1 - down), dest);
    add(left, top + 1, (1 - across) * down, dest);
    add(left + 1, top + 1, across * down, dest);
    return dest;
  }

  private void add(int x, int y, float weight, Vector4f sum) {
    if (weight > 0) {
      int at =
          4
              * (wrap(y, pixels.height(), layer.wrap(1)) * pixels.width()
                  + wrap(x, pixels.width(), layer.wrap(0)));
      sum.add(
          weight * channel(at, layer.srgb()),
          weight * channel(at + 1, layer.srgb()),
          weight * channel(at + 2, layer.srgb()),
          weight * channel(at + 3, false));
    }
  }

  private float channel(int at, boolean srgb) {
    int stored = pixels.rgba()[at] & 255;
    return srgb ? DECODED[stored] : stored / 255f;
  }

  private static int wrap(int texel, int size, Sampler.Wrap mode) {
    return switch (mode) {
      case CLAMP -> Math.clamp(texel, 0, size - 1);
      case REPEAT -> Math.floorMod(texel, size);
      case MIRROR -> Math.min(Math.floorMod(texel, 2 * size), Math.floorMod(-1 - texel, 2 * size));
    };
  }

  /** Writes what {@link #sample} would read back from that pixel. */
  static void store(Vector4fc value, boolean srgb, Pixels into, int pixel) {
    for (int part = 0; part < 4; part++) {
      float number = Math.clamp(value.get(part), 0, 1);
      into.rgba()[4 * pixel + part] =
          srgb && part < 3
              ? ENCODED[Math.round(number * LINEAR_STEPS)]
              : (byte) Math.round(255 * number);
    }
  }
}
