package dev.diorama.editor.edit;

import dev.diorama.assets.light.Light;
import dev.diorama.editor.document.Draft;
import java.util.function.UnaryOperator;

/** Changes the selected nodes' lights. */
public record SetLight(UnaryOperator<Light> change) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Change light";
  }

  @Override
  public void apply(Draft draft) {
    Fitting.LIGHT.change(draft, change);
  }
}
