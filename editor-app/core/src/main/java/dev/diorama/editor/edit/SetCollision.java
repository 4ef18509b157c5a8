package dev.diorama.editor.edit;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.gameplay.Collision;
import dev.diorama.editor.gameplay.Collisions;
import dev.diorama.editor.gameplay.Defaults;
import dev.diorama.editor.gameplay.ExtrasValue;

/** Sets what the selected models and parts collide as, and the models in the selected groups. */
public record SetCollision(Collision collision) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Collision";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Collisions collisions = new Collisions(document);
    IdentityMemo<JsonObject, JsonObject> saying =
        SetProperty.sharing(own -> ExtrasValue.COLLISION.set(own, collision.json()));
    IdentityMemo<JsonObject, JsonObject> silent =
        SetProperty.sharing(own -> ExtrasValue.COLLISION.set(own, null));
    collisions.choosers(draft.selection()).stream()
        .forEach(node -> {
          // A node with no extras can be instanced, so "none" is written only against something.
          boolean goesUnsaid =
              collision == Collision.Fit.NONE
                  && collisions.inherited(node) == Collision.Fit.NONE
                  && Collision.in(Defaults.of(document, node)) == null;
          draft
              .nodes()
              .setRest(node, (goesUnsaid ? silent : saying).apply(document.nodes().rest(node)));
        });
  }
}
