package dev.diorama.assets.mesh;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Relative-to-centre positions. Space is cut into cubes, the first about the origin, within which a
 * float measured from the middle keeps a quarter of a millimetre.
 */
public final class Regions {
  private static final double SIDE = 16_000;
  private static final Vector3dc ZERO = new Vector3d();

  private Regions() {}

  /** The middle of the cube that holds a point. */
  public static Vector3dc originOf(Vector3dc point) {
    Vector3d index = point.div(SIDE, new Vector3d()).round();
    return index.lengthSquared() == 0 ? ZERO : index.mul(SIDE).add(ZERO);
  }
}
