package dev.diorama.editor.feature.curve;

import org.joml.Vector3d;

/**
 * A cross-section of a {@link Spline}.
 *
 * @param rightX with {@code rightZ}, the way to the right: a unit long, and longer in the mitre of
 *     a corner
 * @param bank the fall for each metre to the right
 * @param along the distance from the start of its span
 */
public record Station(
    double x, double z, double rightX, double rightZ, double halfWidth, double bank, double along) {
  public Station toward(Station next, double t) {
    return new Station(
        mix(x, next.x, t),
        mix(z, next.z, t),
        mix(rightX, next.rightX, t),
        mix(rightZ, next.rightZ, t),
        mix(halfWidth, next.halfWidth, t),
        mix(bank, next.bank, t),
        mix(along, next.along, t));
  }

  private static double mix(double from, double to, double t) {
    return from + (to - from) * t;
  }

  /** The point this far to the right, at the height 0. */
  public Vector3d beside(double offset) {
    return new Vector3d(x + rightX * offset, 0, z + rightZ * offset);
  }
}
