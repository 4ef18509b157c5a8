package dev.diorama.editor.spatial;

import dev.diorama.assets.Decimals;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Rotations as users type them: degrees about X, Y and Z, which turn in the order Z, X, Y. */
public final class EulerAngles {
  private EulerAngles() {}

  public static Quaterniond toRotation(Vector3dc degrees) {
    return Decimals.round(
        new Quaterniond()
            .rotationYXZ(
                Math.toRadians(degrees.y()),
                Math.toRadians(degrees.x()),
                Math.toRadians(degrees.z())));
  }

  /** To a hundred-thousandth of a degree, which is as much as a file's digits say. */
  public static Vector3d of(Quaterniondc rotation) {
    Quaterniond q = rotation.normalize(new Quaterniond());
    if (!q.isFinite()) {
      return new Vector3d();
    }
    double sine = 2 * (q.w * q.x - q.y * q.z);
    // Looking straight up or down, heading and roll are one turn, and heading takes it all.
    Vector3d radians =
        Math.abs(sine) > 1 - 1e-12
            ? new Vector3d(
                Math.copySign(Math.PI / 2, sine),
                Math.IEEEremainder(2 * Math.atan2(q.y, q.w), Math.TAU),
                0)
            : new Vector3d(
                Math.asin(sine),
                Math.atan2(q.x * q.z + q.y * q.w, 0.5 - q.y * q.y - q.x * q.x),
                Math.atan2(q.y * q.x + q.w * q.z, 0.5 - q.x * q.x - q.z * q.z));
    return radians.mul(1e5 * 180 / Math.PI).round().div(1e5, 1e5, 1e5).add(0, 0, 0);
  }
}
