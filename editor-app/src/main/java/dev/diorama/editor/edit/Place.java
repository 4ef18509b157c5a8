package dev.diorama.editor.edit;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import org.joml.Vector3fc;

/** Puts a library model, by its id, at a point in the shown scene, and selects it. */
public record Place(int model, Vector3fc position) implements Edit {
  @Override
  public String label() {
    return "Place";
  }

  @Override
  public void apply(Draft draft) {
    LibraryModel chosen =
        draft
            .before()
            .library()
            .model(model)
            .orElseThrow(() -> new Refusal("That model is no longer in the library."));
    int root = new Copier(draft, draft.before()).copy(chosen.root(), chosen.name());
    draft.nodes().setTranslation(root, position);
    draft.attach(root, -1);
    draft.select(Selection.of(root));
  }
}
