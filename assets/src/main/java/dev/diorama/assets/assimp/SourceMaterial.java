package dev.diorama.assets.assimp;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.UvTransform;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A material whose textures are still names. It is a glTF material of factors, with its maps in
 * {@code extras}, and so crosses from the child process within the model.
 */
record SourceMaterial(JsonObject json) {
  private static final String MAPS = "extras";

  /** What a map can be for. */
  enum Slot {
    COLOR,
    OPACITY,
    EMISSION,
    NORMAL,
    /** Normals from some exporters, and heights from others. */
    BUMP,
    ROUGHNESS,
    GLOSSINESS,
    METAL,
    OCCLUSION
  }

  /**
   * A map's file, as the model spells it, with its UV transform and wrapping.
   *
   * @param info a glTF texture reference without its index
   */
  record SourceMap(String file, JsonObject info, Sampler.Wrap wrapU, Sampler.Wrap wrapV) {
    /** The reference for UVs that are scaled, turned and then offset, while V runs up the image. */
    static JsonObject info(
        int uvSet, float offsetU, float offsetV, float scaleU, float scaleV, float radians) {
      JsonObject info = JsonObject.EMPTY.with("texCoord", uvSet == 0 ? null : Json.of(uvSet));
      if ((offsetU == 0 && offsetV == 0 && scaleU == 1 && scaleV == 1 && radians == 0)
          || (scaleU == 0 && scaleV == 0)) {
        return info;
      }
      return info.withAt(
          "extensions/" + UvTransform.EXTENSION,
          JsonObject.EMPTY
              .with(
                  "offset",
                  Json.array(
                      AssimpValues.finite(offsetU - scaleV * Math.sin(radians)),
                      AssimpValues.finite(1 - offsetV - scaleV * Math.cos(radians))))
              .with("rotation", Json.of(radians))
              .with("scale", Json.array(scaleU, scaleV)));
    }
  }

  /** Light grey and matte. */
  static SourceMaterial plain(String name) {
    return new SourceMaterial(JsonObject.EMPTY.with("name", name))
        .withColour(new Rgba(0.8f, 0.8f, 0.8f, 1))
        .withMetallic(0)
        .withRoughness(0.8f);
  }

  Rgba colour() {
    return Rgba.of(JsonCursor.of("", json).get(Material.PBR).get("baseColorFactor"));
  }

  float metallic() {
    return JsonCursor.of("", json).get(Material.PBR).get("metallicFactor").number();
  }

  SourceMaterial withColour(Rgba colour) {
    return with(
            Material.PBR + "/baseColorFactor",
            Json.array(
                unit(colour.red()),
                unit(colour.green()),
                unit(colour.blue()),
                unit(colour.alpha())))
        .with("alphaMode", colour.alpha() < 1 ? Json.of("BLEND") : null);
  }

  SourceMaterial withRoughness(double roughness) {
    return with(Material.PBR + "/roughnessFactor", Json.of(unit(roughness)));
  }

  /**
   * Roughness from a Phong exponent, as Blender converts it. At {@code highest}, the roughness is
   * 0.
   */
  SourceMaterial withShininess(float exponent, int highest) {
    return withRoughness(1 - Math.sqrt(Math.max(exponent, 0) / highest));
  }

  SourceMaterial withMetallic(float metallic) {
    return with(Material.PBR + "/metallicFactor", Json.of(unit(metallic)));
  }

  /** It may be brighter than one. */
  SourceMaterial withEmission(Rgba light) {
    float strength = Math.max(light.max(), 1);
    return with(
            "emissiveFactor",
            light.max() > 0
                ? Json.array(
                    unit(light.red() / strength),
                    unit(light.green() / strength),
                    unit(light.blue() / strength))
                : null)
        .with(
            "extensions/KHR_materials_emissive_strength/emissiveStrength",
            strength > 1 ? Json.of(strength) : null);
  }

  SourceMaterial with(String path, @Nullable Json value) {
    return new SourceMaterial(json.withAt(path, value));
  }

  SourceMaterial with(Slot slot, SourceMap map) {
    return with(
        MAPS + "/" + slot,
        JsonObject.EMPTY
            .with("file", map.file())
            .with("info", map.info())
            .with("wrapU", map.wrapU().name())
            .with("wrapV", map.wrapV().name()));
  }

  Optional<SourceMap> map(Slot slot) {
    return Optional.of(JsonCursor.of("", json).get(MAPS).get(slot.name()))
        .filter(JsonCursor::exists)
        .map(map ->
            new SourceMap(
                map.get("file").text(),
                map.get("info").object(),
                map.get("wrapU").choice(Sampler.Wrap.REPEAT),
                map.get("wrapV").choice(Sampler.Wrap.REPEAT)));
  }

  SourceMaterial withoutMaps() {
    return with(MAPS, null);
  }

  private static float unit(double value) {
    return Math.clamp(AssimpValues.finite(value), 0, 1);
  }
}
