package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.ui.common.Formatting;

/**
 * What the inspector says of one material slot of an instance.
 *
 * @param image the base colour's image, be it the look's or the material's; -1 for none
 */
record SlotSummary(String material, int materialId, SlotLook look, int image, Rgba colour) {
  static SlotSummary of(Model model, Primitive primitive, SlotLook stored) {
    SlotLook look = stored.in(model);
    int base = look.base(primitive);
    Material material = model.material(base);
    TextureRef own = material.map(Material.Channel.BASE_COLOR);

    return new SlotSummary(
        Formatting.materialName(model, base),
        base,
        look,
        look.image() >= 0 || own == null ? look.image() : own.image(),
        material.baseColor().times(look.tint()));
  }

  String texture(Model model) {
    return image < 0 ? "no texture" : Formatting.oneLine(model.image(image).name());
  }
}
