package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.World;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Turns, scales or moves the selection in a pivot's frame.
 *
 * @param change what happens, as seen from that frame
 */
public record Transform(String label, World recent, Pivot pivot, Matrix4x3dc change)
    implements Edit.OnSelection {
  /** The axis is in the pivot's frame. */
  public static Transform rotate(World recent, Pivot pivot, Vector3dc axis, double radians) {
    return new Transform(
        "Rotate",
        recent,
        pivot,
        new Matrix4x3d().rotation(radians, axis.normalize(new Vector3d())));
  }

  public static Transform scale(World recent, Pivot pivot, Vector3dc factors) {
    return new Transform("Scale", recent, pivot, new Matrix4x3d().scaling(factors));
  }

  /** Unlike {@link Move}, this can take each node along its own axes. */
  public static Transform move(World recent, Pivot pivot, Vector3dc offset) {
    return new Transform("Move", recent, pivot, new Matrix4x3d().translation(offset));
  }

  @Override
  public void apply(Draft draft) {
    if (draft.selection().isEmpty() || change.equals(new Matrix4x3d(), 0)) {
      return;
    }
    Placing placing = new Placing(draft, recent);
    World world = placing.world();
    boolean onlyMoves = new Matrix4x3d(change).setTranslation(0, 0, 0).equals(new Matrix4x3d(), 0);
    boolean each = pivot.about() == Pivot.About.EACH_ORIGIN;
    Matrix4x3d shared = inWorld(pivot.frame(world, draft.selection()));
    Matrix4x3d matrix = new Matrix4x3d();
    placing
        .tops()
        .forEach(node -> {
          Matrix4x3d delta = each ? inWorld(pivot.frame(world, node)) : shared;
          if (onlyMoves) {
            placing.shift(node, delta.getTranslation(new Vector3d()));
          } else {
            placing.put(node, delta.mul(world.matrix(node, matrix), matrix));
          }
        });
  }

  private Matrix4x3d inWorld(Matrix4x3d frame) {
    Matrix4x3d back = frame.invert(new Matrix4x3d());
    return frame.mul(change).mul(back);
  }
}
