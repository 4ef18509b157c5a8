package dev.diorama.assets.mesh;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Relative-to-centre positions. Space is cut into cubes, one of them centred on the origin. A float
 * that is measured from its cube's centre is accurate to an eighth of a millimetre.
 */
public final class Regions {
  /** The most that neighbouring floats are apart in a region, in its units. */
  public static final double FLOAT_SPACING = 0x1p-12;

  private static final double SIDE = 8_000;
  private static final Vector3dc ZERO = new Vector3d();

  private Regions() {}

  /** The middle of the cube that holds a point. */
  public static Vector3dc originOf(Vector3dc point) {
    Vector3d index = point.div(SIDE, new Vector3d()).round();
    return index.lengthSquared() == 0 ? ZERO : index.mul(SIDE).add(ZERO);
  }
}
