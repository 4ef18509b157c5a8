package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.spatial.World;
import java.util.function.UnaryOperator;

/** A {@link SetScatter} to a function of the recipe that the scatter has when this is applied. */
public record ChangeScatter(World recent, int root, UnaryOperator<Scatter> change) implements Edit {
  @Override
  public String label() {
    return "Change scatter";
  }

  @Override
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    Scatter recipe = draft.before().scatters().recipes().get(root);
    if (recipe != null && draft.before().isLive(root)) {
      new SetScatter(recent, root, change.apply(recipe)).apply(draft);
    }
  }
}
