package dev.diorama.editor.spatial;

import dev.diorama.editor.document.Selection;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/**
 * What a selection is turned and scaled about, and along which axes.
 *
 * @param local whether the axes are a node's own, and not the world's
 */
public record Pivot(About about, boolean local) {
  /** The point that stays where it is. */
  public enum About {
    /** The middle of the box around the selected nodes' origins. */
    CENTRE,
    EACH_ORIGIN,
    ACTIVE_NODE
  }

  /** Where the gizmo stands, and its unit axes. For each origin, that is at the active node. */
  public Matrix4x3d frame(World world, Selection selection) {
    Matrix4x3d frame = frame(world, selection.active());
    if (about == About.CENTRE && selection.size() > 1) {
      frame.setTranslation(world.origins(selection.stream()).centre());
    }
    return frame;
  }

  /** A node's origin, with these axes. A sheared node's are made square, beginning with its Y. */
  public Matrix4x3d frame(World world, int node) {
    Matrix4x3d matrix = world.matrix(node, new Matrix4x3d());
    Vector3d origin = matrix.getTranslation(new Vector3d());
    Vector3d y = matrix.getColumn(1, new Vector3d()).normalize();
    Vector3d z = matrix.getColumn(0, new Vector3d()).cross(y).normalize();
    return local && z.isFinite()
        ? matrix.set(y.cross(z, new Vector3d()), y, z, origin)
        : matrix.translation(origin);
  }
}
