package dev.diorama.editor.edit;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Draft;
import java.util.function.UnaryOperator;

/** Changes what the selected cameras see. A lens keeps its kind. */
public record SetLens(UnaryOperator<Lens> change) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Change camera";
  }

  @Override
  public void apply(Draft draft) {
    Fitting.CAMERA.change(draft, change);
  }
}
