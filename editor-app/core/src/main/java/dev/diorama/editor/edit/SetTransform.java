package dev.diorama.editor.edit;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import java.util.function.Consumer;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Changes one property of each selected node, relative to its parent, as the inspector shows it.
 *
 * @param change alters a node's three numbers in place
 */
public record SetTransform(Property property, Consumer<Vector3d> change)
    implements Edit.OnSelection {
  /** Three numbers of a node's transform. */
  public enum Property {
    POSITION,
    /** Degrees about X, Y and Z. They turn in the order Z, X, Y, so a heading is Y alone. */
    ROTATION,
    SCALE;

    public Vector3d of(Nodes nodes, int node) {
      return switch (this) {
        case POSITION -> nodes.translation(node, new Vector3d());
        case ROTATION -> degrees(nodes.rotation(node, new Quaterniond()).normalize());
        case SCALE -> nodes.scale(node, new Vector3d());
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
    Vector3d before = property.of(draft.before().nodes(), node);
    Vector3d after = new Vector3d(before);
    change.accept(after);
    if (after.isFinite() && !after.equals(before)) {
      switch (property) {
        case POSITION -> draft.nodes().setTranslation(node, after);
        case SCALE -> draft.nodes().setScale(node, after);
        case ROTATION -> {
          after.mul((Math.PI / 180));
          draft.nodes().setRotation(node, new Quaterniond().rotationYXZ(after.y, after.x, after.z));
        }
      }
    }
  }

  private static Vector3d degrees(Quaterniond q) {
    if (!q.isFinite()) {
      return new Vector3d();
    }
    double sine = 2 * (q.w * q.x - q.y * q.z);
    // Looking straight up or down, heading and roll are one turn, and heading takes it all.
    Vector3d radians =
        Math.abs(sine) > 0.999_999
            ? new Vector3d(
                Math.copySign(Math.PI / 2, sine),
                Math.IEEEremainder(2 * Math.atan2(q.y, q.w), Math.TAU),
                0)
            : q.getEulerAnglesYXZ(new Vector3d());
    return radians.mul((180 / Math.PI));
  }
}
