package dev.diorama.editor.edit;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Draft;

/** Changes a setting that is saved with the project. */
public record SetPreference(String label, String name, Json value) implements Edit {
  @Override
  public void apply(Draft draft) {
    draft.setPreference(name, value);
  }
}
