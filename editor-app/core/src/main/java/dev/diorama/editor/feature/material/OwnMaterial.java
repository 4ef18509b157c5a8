package dev.diorama.editor.feature.material;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc(
    "Gives one slot of nodes a material of their own: a copy of what the last of them shows there, its look included. Answers with its key as `material`.")
public record OwnMaterial(Targets nodes, @Doc(min = 0, otherwise = "0") int slot) implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Model model = document.model();
    Selection selection = nodes.selectionIn(draft);
    int shown = selection.isEmpty() ? -1 : document.firstWithMesh(selection.active());
    var primitives = model.mesh(document.nodes().mesh(shown));
    if (slot >= primitives.size()) {
      throw new Refusal("There is no mesh with a material slot %d there.".formatted(slot));
    }
    SlotLook look = document.look(shown).slot(slot).in(model);
    int base = look.base(primitives.get(slot));
    int texture =
        look.image() < 0 ? -1 : draft.model().add(Kind.TEXTURE, look.texture(model, base));
    JsonObject json = look.material(model, base, texture);
    String name = json.text("name").isEmpty() ? "material" : json.text("name");
    int own =
        draft.model().add(Kind.MATERIAL, json.with("name", name + "_" + model.size(Kind.MATERIAL)));
    Library.KEPT.set(draft, own, true);
    draft
        .report()
        .answer("material", Json.of(Keys.text(draft.settle().key(EntityType.MATERIAL, own))));
    new LookFields(slot)
        .whole()
        .change(draft, nodes.in(draft), _ -> SlotLook.PLAIN.withMaterial(own));
  }
}
