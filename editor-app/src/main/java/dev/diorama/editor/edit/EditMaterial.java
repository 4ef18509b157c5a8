package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;

/** Changes a material, for all that use it. {@link OwnMaterial} parts instances from the others. */
public record EditMaterial(int material, MaterialChange change) implements Edit {
  @Override
  public String label() {
    return "Edit material";
  }

  @Override
  public void apply(Draft draft) {
    Entry old = draft.model().get(Kind.MATERIAL, material);
    if (old != null) {
      JsonObject changed = change.apply(old.json(), draft.model());
      if (!changed.equals(old.json())) {
        draft.model().set(Kind.MATERIAL, material, old.with(changed));
      }
    }
  }
}
