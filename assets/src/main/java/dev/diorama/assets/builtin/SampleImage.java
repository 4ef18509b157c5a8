package dev.diorama.assets.builtin;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.SplittableRandom;

/** The sample scene's procedural textures. All of them tile. */
public enum SampleImage {
  COBBLES,
  WATER,
  BRICK,
  STONE,
  TIMBER,
  PLANKS,
  CLAY_TILES,
  SLATES,
  CRATE;

  private static final int SIZE = 128;

  public String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Blob png() {
    byte[] rgba = new byte[4 * SIZE * SIZE];
    ByteBuffer pixels = ByteBuffer.wrap(rgba);
    for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < SIZE; x++) {
        pixels.putInt(colour((x + 0.5) / SIZE, (y + 0.5) / SIZE) << 8 | 0xff);
      }
    }
    return Images.encodePng(new Pixels(SIZE, SIZE, rgba));
  }

  private int colour(double u, double v) {
    return switch (this) {
      case WATER -> mix(0x2f83b5, 0x7cc6e0, Math.pow(1 - Math.abs(2 * noise(u, v, 6) - 1), 6));

      case COBBLES -> courses(u, v, 6, 8, 0xa59b8b, 0xd0c6b2, 0x756d62);
      case BRICK -> courses(u, v, 6, 12, 0xa3492f, 0xc9714b, 0xd8cbb4);
      case STONE -> courses(u, v, 4, 7, 0x8f959c, 0xbfc3c4, 0x666b72);
      case PLANKS -> courses(u, v, 1, 8, 0x96693b, 0xbd8f57, 0x5c3e22);
      case CLAY_TILES -> courses(u, v, 10, 7, 0xb5472c, 0xd9703f, 0x7c2f1e);
      case SLATES -> courses(u, v, 8, 7, 0x44566e, 0x6a7f98, 0x2c384a);
      case TIMBER ->
          framed(3 * u % 1, 2 * v % 1, 0x5a3b26, mix(0xeadfc6, 0xf7f0df, noise(u, v, 16)));
      case CRATE -> framed(u, v, 0x7a5128, PLANKS.colour(u, v));
    };
  }

  /** Rows of blocks, every other row shifted by half a block. */
  private static int courses(
      double u, double v, int across, int down, int dark, int light, int joint) {
    int row = (int) (v * down);
    double along = u * across + row % 2 * 0.5;
    boolean inJoint = along % 1 * SIZE / across < 1.5 || v * down % 1 * SIZE / down < 1.5;
    return inJoint
        ? joint
        : mix(dark, light, 0.75 * random((int) along % across, row) + 0.25 * noise(u, v, 32));
  }

  /** A panel with a frame and a brace. */
  private static int framed(double u, double v, int frame, int panel) {
    boolean edge = Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.43;
    return edge || Math.abs(u - v) < 0.06 ? frame : panel;
  }

  private static double noise(double u, double v, int cells) {
    int x = (int) (u * cells);
    int y = (int) (v * cells);
    double across = ease(u * cells - x);
    double top = lerp(random(x, y), random((x + 1) % cells, y), across);
    double bottom =
        lerp(random(x, (y + 1) % cells), random((x + 1) % cells, (y + 1) % cells), across);
    return lerp(top, bottom, ease(v * cells - y));
  }

  private static double random(int x, int y) {
    return new SplittableRandom(1000L * x + y).nextDouble();
  }

  private static double ease(double t) {
    return t * t * (3 - 2 * t);
  }

  private static double lerp(double a, double b, double t) {
    return a + (b - a) * t;
  }

  private static int mix(int a, int b, double t) {
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      rgb |= (int) Math.round(lerp(a >> shift & 255, b >> shift & 255, t)) << shift;
    }
    return rgb;
  }
}
