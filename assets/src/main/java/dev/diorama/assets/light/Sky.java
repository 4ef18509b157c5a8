package dev.diorama.assets.light;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The procedural sky, which is the built-in environment: a clear sky over plain ground, which warms
 * and then darkens as the sun goes down. The sun itself is no part of the panorama, since it casts
 * shadows.
 *
 * @param elevation of the sun above the horizon, in radians. It stands over +X.
 */
public record Sky(float elevation) {
  private static final int HEIGHT = 128;

  /** The colours of one time of day. */
  public record Palette(Vector3fc zenith, Vector3fc horizon, Vector3fc ground, Vector3fc sun) {
    Palette towards(Palette other, float share) {
      return new Palette(
          zenith.lerp(other.zenith, share, new Vector3f()),
          horizon.lerp(other.horizon, share, new Vector3f()),
          ground.lerp(other.ground, share, new Vector3f()),
          sun.lerp(other.sun, share, new Vector3f()));
    }
  }

  private static final Palette DAY =
      new Palette(
          new Vector3f(0.29f, 0.45f, 0.77f),
          new Vector3f(0.74f, 0.82f, 0.92f),
          new Vector3f(0.19f, 0.235f, 0.31f),
          new Vector3f(3.1f, 2.7f, 2.05f));
  private static final Palette SUNSET =
      new Palette(
          new Vector3f(0.14f, 0.19f, 0.38f),
          new Vector3f(0.60f, 0.44f, 0.40f),
          new Vector3f(0.095f, 0.09f, 0.105f),
          new Vector3f(2.6f, 1.1f, 0.35f));
  private static final Palette NIGHT =
      new Palette(
          new Vector3f(0.020f, 0.028f, 0.060f),
          new Vector3f(0.050f, 0.062f, 0.100f),
          new Vector3f(0.020f, 0.022f, 0.030f),
          new Vector3f());

  public Vector3f toSun() {
    return new Vector3f((float) Math.cos(elevation), (float) Math.sin(elevation), 0);
  }

  /** In lux, on a scale where pi of them make a white surface white. */
  public Vector3f sunlight() {
    return palette().sun().mul(Math.clamp(elevation * 30, 0, 1), new Vector3f());
  }

  public Panorama panorama() {
    Palette palette = palette();
    Vector3f toSun = toSun();
    Vector3f colour = new Vector3f();
    return Panorama.of(
        HEIGHT,
        direction -> {
          boolean above = direction.y() > 0;
          float haze = 1 / (1 + Math.abs(direction.y()) * (above ? 2.8f : 5));
          float glow = 0.0035f / (1.03f - direction.dot(toSun));
          return colour
              .set(above ? palette.zenith() : palette.ground())
              .lerp(palette.horizon(), haze * haze)
              .fma(above ? glow : glow * haze * haze, palette.sun());
        });
  }

  public Palette palette() {
    float low = 1 - Math.clamp(elevation / 0.6f, 0, 1);
    return DAY.towards(SUNSET, low * low).towards(NIGHT, Math.clamp(-elevation / 0.2f, 0, 1));
  }
}
