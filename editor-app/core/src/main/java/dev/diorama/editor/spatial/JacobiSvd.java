package dev.diorama.editor.spatial;

import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The one-sided Jacobi method, which takes the shear out of a matrix by rotating its columns. */
public final class JacobiSvd {
  private static final int SWEEPS = 8;

  private JacobiSvd() {}

  /** Rotates pairs of columns until all are perpendicular, and returns the whole rotation. */
  public static Quaterniond orthogonalize(Matrix3d columns) {
    Quaterniond turn = new Quaterniond();
    for (int step = 0; step < 3 * SWEEPS; step++) {
      int axis = step % 3;
      Vector3d a = columns.getColumn((axis + 1) % 3, new Vector3d());
      Vector3d b = columns.getColumn((axis + 2) % 3, new Vector3d());
      double angle =
          a.dot(b) == 0 ? 0 : Math.atan(2 * a.dot(b) / (a.lengthSquared() - b.lengthSquared())) / 2;
      Quaterniond part = new Quaterniond().rotateAxis(angle, new Vector3d().setComponent(axis, 1));
      columns.rotate(part);
      turn.mul(part);
    }
    return turn.normalize();
  }
}
