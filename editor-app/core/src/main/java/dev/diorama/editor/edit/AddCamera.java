package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Camera;

/** Adds a camera node that sees what this view does, and selects it. */
public record AddCamera(Camera view) implements Edit {
  @Override
  public String label() {
    return "Add camera";
  }

  @Override
  public void apply(Draft draft) {
    int node = draft.addGroup("camera", -1);
    draft.nodes().setTranslation(node, view.eye());
    draft.nodes().setRotation(node, view.orientation());
    draft
        .nodes()
        .setRest(
            node,
            JsonObject.EMPTY.with("camera", draft.model().add(Kind.CAMERA, view.lens().json())));
    draft.select(Selection.of(node));
  }
}
