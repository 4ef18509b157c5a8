package dev.diorama.editor.spatial;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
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
      draft.set(Flag.RESHAPED, node, !draft.nodes().setLocal(node, local, ROUNDING));
      // A parent's rounded turn would throw children that lie far from it.
      if (nodes.children(node).isEmpty()) {
        draft.nodes().round(node);
      }
      if (under == nodes.parent(node)) {
        keepUnchanged(node);
      }
    }
  }

  /**
   * What differs only by rounding stays exactly as it was, or scaling a copy would override its
   * rotation too.
   */
  private void keepUnchanged(int node) {
    NodesEditor edited = draft.nodes();
    keepIfClose(node, nodes.translations(), edited.translations(), 1, NOISE);
    keepIfClose(node, nodes.rotations(), edited.rotations(), 1, NOISE);
    keepIfClose(node, nodes.rotations(), edited.rotations(), -1, NOISE);
    keepIfClose(
        node, nodes.scales(), edited.scales(), 1, NOISE * Math.abs(nodes.scales().get(node, 0)));
  }

  private static void keepIfClose(
      int node, DoubleColumn before, DoubleColumn.Editor now, int sign, double tolerance) {
    for (int part = 0; part < before.width(); part++) {
      if (Math.abs(now.get(node, part) - sign * before.get(node, part)) > tolerance) {
        return;
      }
    }
    now.copy(node, before, node);
  }

  private Matrix4x3d toSpaceOf(int node) {
    if (node != parent) {
      parent = node;
      world.matrix(node, toParent).invert();
    }
    return toParent;
  }
}
