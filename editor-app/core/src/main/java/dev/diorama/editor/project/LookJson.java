package dev.diorama.editor.project;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;

/** A look in a project's {@code looks.json}: an object for each slot. */
final class LookJson {
  private LookJson() {}

  static Json write(Look look) {
    return Json.array(look.slots().stream().map(LookJson::slot));
  }

  private static Json slot(SlotLook slot) {
    UvTransform uv = slot.uv();
    return JsonObject.EMPTY
        .with("material", slot.material() < 0 ? null : Json.of(slot.material()))
        .with("image", slot.image() < 0 ? null : Json.of(slot.image()))
        .with("tint", slot.tint().json())
        .with("tiling", Json.array(uv.scaleU(), uv.scaleV()))
        .with("offset", Json.array(uv.offsetU(), uv.offsetV()));
  }

  static Look read(JsonCursor look, Model model) {
    return new Look(look.elements().stream().map(slot -> slot(slot, model)).toList());
  }

  private static SlotLook slot(JsonCursor slot, Model model) {
    float[] tiling = slot.get("tiling").numbers(1, 1);
    float[] offset = slot.get("offset").numbers(0, 0);
    return new SlotLook(
        id(slot.get("material"), Kind.MATERIAL, model),
        id(slot.get("image"), Kind.IMAGE, model),
        Rgba.of(slot.get("tint")),
        new UvTransform(offset[0], offset[1], 0, tiling[0], tiling[1]));
  }

  /** A row of this kind; -1 if absent. */
  static int id(JsonCursor id, Kind kind, Model model) {
    return id.exists() ? id.index(model.size(kind), kind.plural()) : -1;
  }
}
