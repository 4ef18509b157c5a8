package dev.diorama.editor.edit;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.World;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves the selection by an offset in the world.
 *
 * @param recent the world of the document that is edited, or of one like it
 */
public record Move(World recent, Vector3fc offset) implements Edit {
  @Override
  public String label() {
    return "Move";
  }

  @Override
  public void apply(Draft draft) {
    World world = recent.update(draft.before());
    Nodes nodes = draft.before().nodes();
    var tops = draft.selection().tops(nodes);
    Vector3f step = new Vector3f(offset);
    Vector3f position = new Vector3f();
    int stepParent = -1;
    for (int i = 0; i < tops.size(); i++) {
      int node = tops.get(i);
      if (nodes.parent(node) != stepParent) {
        stepParent = nodes.parent(node);
        world.matrix(stepParent, new Matrix4x3f()).invert().transformDirection(offset, step);
      }
      // Under a parent that is scaled to nothing, no translation makes the move.
      if (nodes.translation(node, position).add(step).isFinite()) {
        draft.nodes().setTranslation(node, position);
      }
    }
  }
}
