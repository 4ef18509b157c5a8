package dev.diorama.editor.feature.transform;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.value.Doc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc("Moves nodes by an offset.")
public record Move(
    Targets nodes,
    @Doc(value = "In the world.", unit = "m") Vector3dc offset,
    @Doc("Whether the offset is along each node's own axes instead.") boolean local)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    if (offset.lengthSquared() == 0) {
      return;
    }
    Placing placing = new Placing(draft);
    Pivot own = new Pivot(Pivot.About.EACH_ORIGIN, true);
    nodes
        .topsIn(draft)
        .forEach(node ->
            placing.shift(
                node,
                local
                    ? own.frame(placing.world(), node).transformDirection(new Vector3d(offset))
                    : offset));
  }
}
