package dev.diorama.assets.model;

import dev.diorama.assets.Decimals;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A matrix decomposed into translation, rotation and scale. It is mutable, for use in a loop. */
public final class Trs {
  public final Vector3d translation = new Vector3d();
  public final Quaterniond rotation = new Quaterniond();
  public final Vector3d scale = new Vector3d(1);
  private final Matrix3d basis = new Matrix3d();
  private final Matrix3d scratch = new Matrix3d();
  private boolean isExact = true;

  public Trs() {}

  /**
   * Decomposes a matrix.
   *
   * @param formerScale a mirror can be put down to any axis. Y and Z keep the signs that they have
   *     here, and X makes up the rest.
   * @param tolerance the share of an axis's length by which rotation and scale may miss the matrix
   */
  public Trs set(Matrix4x3dc matrix, Vector3dc formerScale, double tolerance) {
    matrix.getTranslation(translation);
    basis.set(
        matrix.m00(),
        matrix.m01(),
        matrix.m02(),
        matrix.m10(),
        matrix.m11(),
        matrix.m12(),
        matrix.m20(),
        matrix.m21(),
        matrix.m22());
    double signY = Math.copySign(1, formerScale.y());
    double signZ = Math.copySign(1, formerScale.z());
    basis.getScale(scale).mul(1, signY, signZ);
    scale.x *= basis.determinant() * scale.y * scale.z < 0 ? -1 : 1;
    basis.scale(1 / scale.x, 1 / scale.y, 1 / scale.z, scratch).getNormalizedRotation(rotation);
    if (!rotation.normalize().isFinite()) {
      rotation.identity();
    }
    // Adding zero turns -0 into 0, so that a matrix with no turn in it reads as having none.
    rotation.add(0, 0, 0, 0);
    Matrix3d miss = scratch.rotation(rotation).scale(scale).sub(basis);
    isExact =
        isWithin(miss.m00, miss.m01, miss.m02, scale.x, tolerance)
            && isWithin(miss.m10, miss.m11, miss.m12, scale.y, tolerance)
            && isWithin(miss.m20, miss.m21, miss.m22, scale.z, tolerance);
    if (!scale.isFinite()) {
      scale.set(1);
    }
    return this;
  }

  private static boolean isWithin(double x, double y, double z, double length, double tolerance) {
    return Vector3d.length(x, y, z) <= (Math.abs(length) + Double.MIN_NORMAL) * tolerance;
  }

  /** Whether rotation and scale express the matrix. If not, it has shear. */
  public boolean isExact() {
    return isExact;
  }

  /** See {@link Nodes#bases}. */
  @Nullable Matrix3dc basis() {
    return isExact ? null : new Matrix3d(basis);
  }

  /** Drops the noise of arithmetic, so that files show short numbers. */
  public void round() {
    Decimals.round(translation);
    Decimals.round(rotation);
    scale.set(roundedScale(scale.x), roundedScale(scale.y), roundedScale(scale.z));
  }

  private static double roundedScale(double factor) {
    return Math.abs(factor) < 0.1 ? factor : Math.rint(factor * 1e7) / 1e7;
  }
}
