package dev.diorama.editor.edit;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import java.util.function.Consumer;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Changes one property of each selected node, relative to its parent, as the inspector shows it.
 *
 * @param change alters a node's three numbers in place
 */
public record SetTransform(Property property, Consumer<Vector3f> change)
    implements Edit.OnSelection {
  /** Three numbers of a node's transform. */
  public enum Property {
    POSITION,
    /** Degrees about X, Y and Z. They turn in the order Z, X, Y, so a heading is Y alone. */
    ROTATION,
    SCALE;

    public Vector3f of(Nodes nodes, int node) {
      return switch (this) {
        case POSITION -> nodes.translation(node, new Vector3f());
        case ROTATION -> degrees(nodes.rotation(node, new Quaternionf()).normalize());
        case SCALE -> nodes.scale(node, new Vector3f());
      };
    }
  }

  @Override
  public String label() {
    return switch (property) {
      case POSITION -> "Move";
      case ROTATION -> "Rotate";
      case SCALE -> "Scale";
    };
  }

  @Override
  public void apply(Draft draft) {
    draft.selection().stream().forEach(node -> apply(draft, node));
  }

  private void apply(Draft draft, int node) {
    Vector3f before = property.of(draft.before().nodes(), node);
    Vector3f after = new Vector3f(before);
    change.accept(after);
    if (after.isFinite() && !after.equals(before)) {
      switch (property) {
        case POSITION -> draft.nodes().setTranslation(node, after);
        case SCALE -> draft.nodes().setScale(node, after);
        case ROTATION -> {
          after.mul((float) (Math.PI / 180));
          draft.nodes().setRotation(node, new Quaternionf().rotationYXZ(after.y, after.x, after.z));
        }
      }
    }
  }

  private static Vector3f degrees(Quaternionf q) {
    if (!q.isFinite()) {
      return new Vector3f();
    }
    double sine = 2 * ((double) q.w * q.x - (double) q.y * q.z);
    // Looking straight up or down, heading and roll are one turn, and heading takes it all.
    Vector3f radians =
        Math.abs(sine) > 0.999_999
            ? new Vector3f(
                (float) Math.copySign(Math.PI / 2, sine),
                (float) Math.IEEEremainder(2 * Math.atan2(q.y, q.w), Math.TAU),
                0)
            : q.getEulerAnglesYXZ(new Vector3f());
    return radians.mul((float) (180 / Math.PI));
  }
}
