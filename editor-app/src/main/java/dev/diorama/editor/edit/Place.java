package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** Puts a library model, by its id, at a point in the shown scene, and selects it. */
public record Place(int model, Vector3fc position, Quaternionfc rotation) implements Edit {
  public Place(int model, Vector3fc position) {
    this(model, position, new Quaternionf());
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
