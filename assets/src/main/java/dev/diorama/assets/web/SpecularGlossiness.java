package dev.diorama.assets.web;

import dev.diorama.assets.Progress;
import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.interchange.BakedImage;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Converts specular-glossiness materials to metallic-roughness. Each becomes a dielectric whose
 * {@code KHR_materials_specular} colour is the old specular colour, which is exact also for metals.
 */
final class SpecularGlossiness {
  private SpecularGlossiness() {}

  static void toMetallicRoughness(Model model, ModelEditor out, Progress progress) {
    Map<Integer, Material> materials = new TreeMap<>();
    model
        .table(Kind.MATERIAL)
        .ids()
        .filter(id ->
            model
                .field(Kind.MATERIAL, id)
                .extension(MaterialExtensions.SPECULAR_GLOSSINESS)
                .exists())
        .forEach(id -> materials.put(id, model.material(id)));
    List<BakedImage> wanted =
        materials.values().stream()
            .flatMap(material -> roughness(model, material).stream())
            .toList();
    Map<BakedImage, Integer> images = new HashMap<>();
    BakedImage.bakeAll(wanted, model, progress)
        .forEach((image, bytes) ->
            images.put(
                image,
                out.add(
                    Kind.IMAGE,
                    JsonObject.EMPTY.with("name", image.stem(model) + " roughness"),
                    bytes)));
    materials.forEach((id, material) -> {
      JsonCursor json = model.field(Kind.MATERIAL, id);
      JsonObject glossMap =
          json.extension(MaterialExtensions.SPECULAR_GLOSSINESS)
              .get("specularGlossinessTexture")
              .object();
      JsonObject roughnessMap =
          roughness(model, material)
              .map(image -> {
                Json sampler =
                    model
                        .field(Kind.TEXTURE, JsonCursor.of("", glossMap).get("index").natural())
                        .get("sampler")
                        .value();
                JsonObject texture =
                    JsonObject.EMPTY
                        .with("sampler", sampler)
                        .with("source", Objects.requireNonNull(images.get(image)));
                return glossMap.with("index", out.add(Kind.TEXTURE, texture));
              })
              .orElse(JsonObject.EMPTY);
      out.set(Kind.MATERIAL, id, new Entry(converted(json, material, glossMap, roughnessMap)));
    });
  }

  private static Optional<BakedImage> roughness(Model model, Material material) {
    return Optional.ofNullable(material.map(Channel.SPECULAR_COLOR))
        .filter(map -> model.image(map.image()).bytes() != null)
        .map(map ->
            new BakedImage(
                map.image(), PixelOperation.Greyscale.roughnessOfGloss(1 - material.roughness())));
  }

  /** A map that is not there is an empty object. */
  private static JsonObject converted(
      JsonCursor json, Material material, JsonObject glossMap, JsonObject roughnessMap) {
    JsonObject pbr =
        JsonObject.EMPTY
            .with("baseColorFactor", material.baseColor().json())
            .with(
                "baseColorTexture",
                json.extension(MaterialExtensions.SPECULAR_GLOSSINESS)
                    .get("diffuseTexture")
                    .value())
            .with("metallicFactor", 0)
            .with("roughnessFactor", Json.of(roughnessMap.isEmpty() ? material.roughness() : 1))
            .update("metallicRoughnessTexture", _ -> roughnessMap);
    Rgba colour =
        material
            .layers()
            .reflectance()
            .times(1 / MaterialExtensions.f0(MaterialExtensions.NONE.ior()));
    JsonObject specular =
        JsonObject.EMPTY
            .with("specularColorFactor", Json.array(colour.red(), colour.green(), colour.blue()))
            .update("specularColorTexture", _ -> glossMap);
    return json.object()
        .with(Material.PBR, pbr)
        .update(
            "extensions",
            all ->
                all.without(MaterialExtensions.SPECULAR_GLOSSINESS, MaterialExtensions.IOR)
                    .with(MaterialExtensions.SPECULAR, specular));
  }
}
