package dev.diorama.editor.feature.transform;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.value.Doc;
import java.util.List;
import org.joml.Vector3d;

@Doc("Lines nodes up along an axis of the world, on one side of the box around them all.")
public record Align(Targets nodes, Axis axis, Side side) implements Edit {
  /** Which part of each node's box is lined up. */
  public enum Side {
    LOW,
    MIDDLE,
    HIGH;

    double of(Bounds box, Axis axis) {
      Vector3d point =
          switch (this) {
            case LOW -> box.min();
            case MIDDLE -> box.centre();
            case HIGH -> box.max();
          };
      return point.dot(axis.direction());
    }
  }

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft);
    Ids tops = nodes.topsIn(draft);
    List<Bounds> boxes = tops.stream().mapToObj(placing.world()::extent).toList();
    double line = side.of(boxes.stream().reduce(Bounds.EMPTY, Bounds::union), axis);
    for (int i = 0; i < tops.size(); i++) {
      placing.shift(tops.get(i), axis.direction().mul(line - side.of(boxes.get(i), axis)));
    }
  }
}
