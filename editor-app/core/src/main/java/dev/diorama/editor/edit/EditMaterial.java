package dev.diorama.editor.edit;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import java.util.Optional;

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
      if (old.json().object("extensions").has(MaterialExtensions.SPECULAR_GLOSSINESS)
          && !changed.object(Material.PBR).equals(old.json().object(Material.PBR))) {
        changed = change.apply(withoutGlossiness(old.json()), draft.model());
      }
      if (!changed.equals(old.json())) {
        draft.model().set(Kind.MATERIAL, material, old.with(changed));
      }
    }
  }

  /** Specular-glossiness would hide a change to the core model, so it gives way to the nearest. */
  private static JsonObject withoutGlossiness(JsonObject json) {
    Material shown = Material.of(JsonCursor.of("", json), _ -> Optional.empty());
    JsonObject pbr =
        JsonObject.EMPTY
            .with("baseColorFactor", shown.baseColor().json())
            .with(
                "baseColorTexture",
                json.object("extensions")
                    .object(MaterialExtensions.SPECULAR_GLOSSINESS)
                    .get("diffuseTexture"))
            .with("metallicFactor", Json.of(shown.metallic()))
            .with("roughnessFactor", Json.of(shown.roughness()));
    return json.with(Material.PBR, pbr)
        .update("extensions", all -> all.without(MaterialExtensions.SPECULAR_GLOSSINESS));
  }
}
