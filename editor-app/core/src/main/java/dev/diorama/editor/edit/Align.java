package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.World;
import java.util.List;
import org.joml.Vector3d;

/** Lines the selection up along a world axis, 0 to 2, on one side of the box around it all. */
public record Align(World recent, int axis, Side side) implements Edit.OnSelection {
  /** Which part of each node's box is lined up. */
  public enum Side {
    LOW,
    MIDDLE,
    HIGH;

    double of(Bounds box, int axis) {
      Vector3d point =
          switch (this) {
            case LOW -> box.min();
            case MIDDLE -> box.centre();
            case HIGH -> box.max();
          };
      return point.get(axis);
    }
  }

  @Override
  public String label() {
    return "Align";
  }

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft, recent);
    Ids tops = placing.tops();
    List<Bounds> boxes = tops.stream().mapToObj(placing.world()::extent).toList();
    double line = side.of(boxes.stream().reduce(Bounds.EMPTY, Bounds::union), axis);
    for (int i = 0; i < tops.size(); i++) {
      placing.shift(
          tops.get(i), new Vector3d().setComponent(axis, line - side.of(boxes.get(i), axis)));
    }
  }
}
