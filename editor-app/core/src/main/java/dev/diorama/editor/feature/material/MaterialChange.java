package dev.diorama.editor.feature.material;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import java.util.Objects;
import java.util.Optional;

/** One change to a glTF material. All that it does not name stays, and the result stays valid. */
@FunctionalInterface
public interface MaterialChange {
  /**
   * Returns the changed material, and adds to the model any textures and samplers that it needs.
   */
  JsonObject apply(JsonObject material, ModelEditor model);

  /** Changes one of a model's materials. */
  default void applyTo(int material, ModelEditor model) {
    Entry old = Objects.requireNonNull(model.get(Kind.MATERIAL, material));
    JsonObject changed = apply(old.json(), model);
    if (old.json().object("extensions").has(MaterialExtensions.SPECULAR_GLOSSINESS)
        && !changed.object(Material.PBR).equals(old.json().object(Material.PBR))) {
      changed = apply(withoutGlossiness(old.json()), model);
    }
    model.set(Kind.MATERIAL, material, old.with(changed));
  }

  /**
   * Converts a specular-glossiness material to the closest metallic-roughness one. The extension
   * would otherwise hide a change to the core values.
   */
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

  static MaterialChange name(String name) {
    return (material, _) -> material.with("name", name);
  }

  static MaterialChange baseColor(Rgba colour) {
    return pbr(
        "baseColorFactor",
        Json.array(
            unit(colour.red()), unit(colour.green()), unit(colour.blue()), unit(colour.alpha())));
  }

  static MaterialChange metallic(float factor) {
    return pbr("metallicFactor", Json.of(unit(factor)));
  }

  static MaterialChange roughness(float factor) {
    return pbr("roughnessFactor", Json.of(unit(factor)));
  }

  static MaterialChange emissive(Rgba colour) {
    return (material, _) ->
        material.with(
            "emissiveFactor",
            Json.array(unit(colour.red()), unit(colour.green()), unit(colour.blue())));
  }

  static MaterialChange normalScale(float scale) {
    return ofMap(Channel.NORMAL, "scale", Json.of(scale));
  }

  static MaterialChange occlusionStrength(float strength) {
    return ofMap(Channel.OCCLUSION, "strength", Json.of(unit(strength)));
  }

  static MaterialChange alphaMode(AlphaMode mode) {
    return (material, _) ->
        (mode == AlphaMode.MASK ? material : material.without("alphaCutoff"))
            .with("alphaMode", mode.name());
  }

  static MaterialChange alphaCutoff(float cutoff) {
    return (material, _) ->
        material
            .with("alphaMode", AlphaMode.MASK.name())
            .with("alphaCutoff", Json.of(Math.max(cutoff, 0)));
  }

  static MaterialChange doubleSided(boolean both) {
    return (material, _) -> material.with("doubleSided", Json.of(both));
  }

  /**
   * Sets a map to a library texture, or for -1 removes it. It is sampled as the one before it was.
   */
  static MaterialChange map(Channel channel, int image) {
    return (material, model) -> {
      if (image < 0) {
        return channel.update(material, _ -> JsonObject.EMPTY);
      }
      JsonCursor all = JsonCursor.of("", material);
      JsonCursor like = channel.in(all).exists() ? channel.in(all) : Channel.BASE_COLOR.in(all);
      Entry old = model.get(Kind.TEXTURE, like.get("index").natural(-1));
      JsonObject texture =
          JsonObject.EMPTY
              .with("source", image)
              .with("sampler", old == null ? null : old.json().get("sampler"));
      JsonObject mapped =
          channel.update(material, info -> info.with("index", model.add(Kind.TEXTURE, texture)));
      // glTF multiplies an emissive map by a factor that is black unless it is set.
      return channel == Channel.EMISSIVE && !material.has("emissiveFactor")
          ? emissive(Rgba.WHITE).apply(mapped, model)
          : mapped;
    };
  }

  /** Sets the filtering and wrap of all the material's maps, and of no other material's. */
  static MaterialChange sampler(Sampler sampler) {
    return (material, model) -> {
      if (References.to(Kind.TEXTURE, Kind.MATERIAL, material).isEmpty()) {
        return material;
      }
      int id = model.add(Kind.SAMPLER, sampler.json());
      return References.renumber(
          Kind.MATERIAL,
          material,
          (kind, texture) ->
              kind != Kind.TEXTURE
                  ? texture
                  : model.add(
                      kind,
                      Objects.requireNonNull(model.get(kind, texture)).json().with("sampler", id)));
    };
  }

  private static MaterialChange pbr(String member, Json value) {
    return (material, _) -> material.update(Material.PBR, pbr -> pbr.with(member, value));
  }

  private static MaterialChange ofMap(Channel channel, String member, Json value) {
    return (material, _) ->
        channel.update(material, info -> info.isEmpty() ? info : info.with(member, value));
  }

  private static float unit(float number) {
    return Math.clamp(number, 0, 1);
  }
}
