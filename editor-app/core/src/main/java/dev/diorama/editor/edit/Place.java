package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;

/** Puts a library model, by its id, at a point in the shown scene, and selects it. */
public record Place(int model, Vector3dc position, Quaterniondc rotation) implements Edit {
  public Place(int model, Vector3dc position) {
    this(model, position, new Quaterniond());
  }

  @Override
  public String label() {
    return "Place";
  }

  @Override
  public void apply(Draft draft) {
    int root = new Copier(draft, draft.before()).place(draft.before().library().require(model));
    draft.nodes().setTranslation(root, position);
    draft.nodes().setRotation(root, rotation);
    draft.attach(root, -1);
    draft.select(Selection.of(root));
  }
}
