package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.World;
import org.joml.Vector3dc;

/** Moves the selection by an offset in the world. For {@code recent}, see {@link Placing}. */
public record Move(World recent, Vector3dc offset) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Move";
  }

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft, recent);
    placing.tops().forEach(node -> placing.shift(node, offset));
  }
}
