package dev.diorama.editor.spatial;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Trs;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Puts nodes where an edit wants them in the world. Under a parent that is scaled to nothing no
 * transform does that, and the node stays as it is.
 */
public final class Placing {
  /** The shear that the few digits of a file's rotations show by their rounding alone. */
  private static final double ROUNDING = 1e-4;

  /** What taking a matrix apart, and rounding the parts, may change in them. */
  private static final double NOISE = 3e-7;

  private final Draft draft;
  private final World world;
  private final Nodes nodes;
  private final Matrix4x3d toParent = new Matrix4x3d();
  private final Matrix4x3d local = new Matrix4x3d();
  private final Vector3d step = new Vector3d();
  private final Vector3d position = new Vector3d();
  private final Quaterniond rotation = new Quaterniond();
  private final Quaterniond opposite = new Quaterniond();
  private final Vector3d scale = new Vector3d();
  private final Trs parts = new Trs();
  private int parent = -1;

  public Placing(Draft draft) {
    this.draft = draft;
    this.world = World.of(draft);
    this.nodes = draft.before().nodes();
  }

  /** The world before the edit. */
  public World world() {
    return world;
  }

  public void shift(int node, Vector3dc offset) {
    toSpaceOf(nodes.parent(node)).transformDirection(offset, step);
    if (nodes.translation(node, position).add(step).isFinite()) {
      draft.nodes().setTranslation(node, Decimals.round(position));
    }
  }

  public void put(int node, Matrix4x3dc inWorld) {
    put(node, nodes.parent(node), inWorld);
  }

  /** For a node that is, or is to be, a child of {@code under}. */
  public void put(int node, int under, Matrix4x3dc inWorld) {
    if (toSpaceOf(under).mul(inWorld, local).isFinite()) {
      parts.set(local, nodes.scale(node, scale), ROUNDING);
      // A parent's rounded turn would throw children that lie far from it.
      if (nodes.children(node).isEmpty()) {
        parts.round();
      }
      if (under == nodes.parent(node)) {
        keepUnchanged(node);
      }
      draft.nodes().setLocal(node, parts);
      draft.set(Flag.RESHAPED, node, !parts.isExact());
    }
  }

  /**
   * What differs only by rounding stays exactly as it was, or scaling a copy would override its
   * rotation too.
   */
  private void keepUnchanged(int node) {
    if (parts.translation.equals(nodes.translation(node, position), NOISE)) {
      parts.translation.set(position);
    }
    Quaterniond now = parts.rotation;
    // A quaternion and its negative are the same rotation.
    double sign = Math.signum(now.dot(nodes.rotation(node, rotation)));
    if (rotation.equals(
        opposite.set(sign * now.x, sign * now.y, sign * now.z, sign * now.w), NOISE)) {
      now.set(rotation);
    }
    if (parts.scale.equals(scale, NOISE * Math.abs(scale.x))) {
      parts.scale.set(scale);
    }
  }

  private Matrix4x3d toSpaceOf(int node) {
    if (node != parent) {
      parent = node;
      world.matrix(node, toParent).invert();
    }
    return toParent;
  }
}
