package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.spatial.World;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Puts nodes where an edit wants them in the world. Under a parent that is scaled to nothing no
 * transform does that, and the node stays as it is.
 */
public final class Placing {
  /** The shear that a product of float matrices shows by rounding alone. */
  private static final float ROUNDING = 1e-4f;

  private final Draft draft;
  private final World world;
  private final Nodes nodes;
  private final Matrix4x3f toParent = new Matrix4x3f();
  private final Matrix4x3f local = new Matrix4x3f();
  private final Vector3f step = new Vector3f();
  private final Vector3f position = new Vector3f();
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

  public void shift(int node, Vector3fc offset) {
    toSpaceOf(nodes.parent(node)).transformDirection(offset, step);
    if (nodes.translation(node, position).add(step).isFinite()) {
      draft.nodes().setTranslation(node, position);
    }
  }

  public void put(int node, Matrix4x3fc inWorld) {
    put(node, nodes.parent(node), inWorld);
  }

  /** For a node that is, or is to be, a child of {@code under}. */
  void put(int node, int under, Matrix4x3fc inWorld) {
    if (toSpaceOf(under).mul(inWorld, local).isFinite()) {
      draft.set(Flag.RESHAPED, node, !draft.nodes().setLocal(node, local, ROUNDING));
    }
  }

  private Matrix4x3f toSpaceOf(int node) {
    if (node != parent) {
      parent = node;
      world.matrix(node, toParent).invert();
    }
    return toParent;
  }
}
