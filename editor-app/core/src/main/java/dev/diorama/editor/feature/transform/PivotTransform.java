package dev.diorama.editor.feature.transform;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.spatial.World;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;

/** Applies a change, as seen from a pivot's frame, to nodes in the world. */
final class PivotTransform {
  static final String ABOUT =
      "The point that stays where it is. The active node is the last of the nodes.";
  static final String LOCAL =
      "Whether the axes are the active node's, or with `each-origin` each node's own.";

  private PivotTransform() {}

  static void apply(Draft draft, Targets nodes, Pivot pivot, Matrix4x3dc change) {
    Selection selection = nodes.selectionIn(draft);
    if (selection.isEmpty() || change.equals(new Matrix4x3d(), 0)) {
      return;
    }
    Placing placing = new Placing(draft);
    World world = placing.world();
    Matrix4x3d shared = inWorld(pivot.frame(world, selection), change);
    Matrix4x3d matrix = new Matrix4x3d();
    selection
        .tops(draft.before().nodes())
        .forEach(node -> {
          Matrix4x3d delta =
              pivot.about() == Pivot.About.EACH_ORIGIN
                  ? inWorld(pivot.frame(world, node), change)
                  : shared;
          placing.put(node, delta.mul(world.matrix(node, matrix), matrix));
        });
  }

  private static Matrix4x3d inWorld(Matrix4x3d frame, Matrix4x3dc change) {
    Matrix4x3d back = frame.invert(new Matrix4x3d());
    return frame.mul(change).mul(back);
  }
}
