package dev.diorama.assets.light;

import dev.diorama.assets.material.Rgba;
import java.util.stream.DoubleStream;

/** The colour of a black body, from Planck's law at one wavelength for each primary. */
public final class BlackBody {
  /** The second radiation constant, in nanometre kelvins. */
  private static final double C2 = 1.4388e7;

  private static final double WHITE_KELVIN = 6500;

  private BlackBody() {}

  /** In linear light, with its greatest part 1. Daylight's 6,500 K is white. */
  public static Rgba colour(double kelvin) {
    double[] rgb =
        DoubleStream.of(610, 545, 460)
            .map(nanometres ->
                Math.expm1(C2 / (nanometres * WHITE_KELVIN))
                    / Math.expm1(C2 / (nanometres * kelvin)))
            .toArray();
    double most = DoubleStream.of(rgb).max().orElseThrow();
    return new Rgba((float) (rgb[0] / most), (float) (rgb[1] / most), (float) (rgb[2] / most), 1);
  }
}
