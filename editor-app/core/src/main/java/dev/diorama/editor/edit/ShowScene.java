package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;

/** Shows another of a file's scenes. The export's default scene stays as it was. */
public record ShowScene(int scene) implements Edit {
  @Override
  public String label() {
    return "Show scene";
  }

  @Override
  public void apply(Draft draft) {
    draft.showScene(scene);
    draft.select(Selection.EMPTY);
  }
}
