package dev.diorama.editor.feature.bake;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;

@Doc("Removes the baked light, so that the scene is lit live again.")
public record ClearBake() implements Edit {
  @Override
  public void apply(Draft draft) {
    Bake.COMPONENT.set(draft, 0, null);
  }
}
