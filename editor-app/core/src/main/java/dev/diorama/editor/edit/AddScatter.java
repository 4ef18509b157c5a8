package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.World;
import org.joml.Vector3dc;

/** Adds a scatter with its root at a point in the world, and selects it. */
public record AddScatter(World recent, String name, Vector3dc origin, Scatter scatter)
    implements Edit {
  @Override
  public String label() {
    return "Scatter";
  }

  @Override
  public void apply(Draft draft) {
    int root = draft.addGroup(name, -1);
    draft.nodes().setTranslation(root, origin);
    draft.settle();
    new SetScatter(recent, root, scatter).apply(draft);
    draft.select(Selection.of(root));
  }

  @Override
  public boolean isByHand() {
    return false;
  }
}
