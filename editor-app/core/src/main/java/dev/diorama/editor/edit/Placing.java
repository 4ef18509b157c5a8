package dev.diorama.editor.edit;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.spatial.World;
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

  private final Draft draft;
  private final World world;
  private final Nodes nodes;
  private final Matrix4x3d toParent = new Matrix4x3d();
  private final Matrix4x3d local = new Matrix4x3d();
  private final Vector3d step = new Vector3d();
  private final Vector3d position = new Vector3d();
  private int parent = -1;

  /** {@code recent} is the world of the draft's document, or of one like it. */
  public Placing(Draft draft, World recent) {
    this.draft = draft;
    this.world = recent.update(draft.before());
    this.nodes = draft.before().nodes();
  }

  /** The world before the edit. */
  public World world() {
    return world;
  }

  /** The selected nodes that have no selected ancestor. */
  public Ids tops() {
    return draft.selection().tops(nodes);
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
  void put(int node, int under, Matrix4x3dc inWorld) {
    if (toSpaceOf(under).mul(inWorld, local).isFinite()) {
      draft.set(Flag.RESHAPED, node, !draft.nodes().setLocal(node, local, ROUNDING));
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
