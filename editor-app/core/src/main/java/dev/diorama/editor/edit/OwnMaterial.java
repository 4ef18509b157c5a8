package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;

/**
 * Gives one slot of these instances a material of their own: a copy of what the active one shows
 * there, its look included.
 */
public record OwnMaterial(Selection nodes, int slot) implements Edit {
  @Override
  public String label() {
    return "Make own material";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Model model = document.model();
    var primitives = model.mesh(document.nodes().mesh(nodes.active()));
    if (slot >= primitives.size()) {
      return;
    }
    SlotLook look = document.look(nodes.active()).slot(slot).in(model);
    int base = look.base(primitives.get(slot));
    int texture =
        look.image() < 0 ? -1 : draft.model().add(Kind.TEXTURE, look.texture(model, base));
    JsonObject json = look.material(model, base, texture);
    String name = json.text("name").isEmpty() ? "material" : json.text("name");
    int own =
        draft.model().add(Kind.MATERIAL, json.with("name", name + "_" + model.size(Kind.MATERIAL)));
    draft.keepMaterial(own);
    SetLook.withMaterial(nodes, slot, own).apply(draft);
  }
}
