package dev.diorama.assets;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Keeps numbers short when they are written in decimal. */
public final class Decimals {
  private Decimals() {}

  /** To nine places, which drops the noise of arithmetic: 0.1 + 0.2 becomes 0.3. */
  public static double rounded(double number) {
    return Math.abs(number) < 1e6 ? Math.rint(number * 1e9) / 1e9 + 0 : number;
  }

  /** In place. */
  public static Vector3d round(Vector3d vector) {
    return vector.set(rounded(vector.x), rounded(vector.y), rounded(vector.z));
  }

  /** In place. */
  public static Quaterniond round(Quaterniond rotation) {
    return rotation.set(
        rounded(rotation.x), rounded(rotation.y), rounded(rotation.z), rounded(rotation.w));
  }

  /**
   * For display: to a thousandth, without trailing zeros; a small number such as a density to two
   * digits.
   */
  public static String shown(double value) {
    int decimals =
        Math.abs(value) < 1e-4 || Math.abs(value) >= 0.01 ? 3 : Math.abs(value) < 1e-3 ? 5 : 4;
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value)
            .setScale(decimals, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : Double.toString(value);
  }

  /** The short decimal that a float stands for, such as 0.1 for 0.1f. It tries 4 to 12 places. */
  public static double widened(float number) {
    for (double scale = 1e4; scale <= 1e12; scale *= 10) {
      double near = Math.rint(number * scale) / scale;
      if ((float) near == number) {
        return near;
      }
    }
    return number;
  }
}
