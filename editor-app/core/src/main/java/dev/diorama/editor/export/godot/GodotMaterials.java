package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites each material in the fields that Godot's importer reads, and bakes the rest into maps.
 */
final class GodotMaterials {
  private static final String EMISSIVE_STRENGTH = "KHR_materials_emissive_strength";

  /**
   * What meshes and animations must know of a converted material.
   *
   * @param maps null if it has none
   * @param tangentUvSet the UV set of its normal map; -1 if it has none
   * @param isApproximated whether its colour, metallic and roughness have become other numbers
   */
  record Converted(@Nullable MaterialMaps maps, int tangentUvSet, boolean isApproximated) {}

  private final Model model;
  private final ModelEditor result;
  private final AnimatedProperties animated;
  private final Omissions omissions;
  private final TextureBaker baker;
  private final Map<Integer, Set<Shape>> shapes = new HashMap<>();
  private final Map<Integer, Converted> converted = new HashMap<>();

  GodotMaterials(
      Model model, ModelEditor result, AnimatedProperties animated, Omissions omissions) {
    this.model = model;
    this.result = result;
    this.animated = animated;
    this.omissions = omissions;
    baker = new TextureBaker(result);
  }

  void convertAll(Progress progress) {
    for (int id : model.table(Kind.MATERIAL).ids().toArray()) {
      progress.reached(0.2 * id / model.size(Kind.MATERIAL));
      Material material = model.material(id);
      MaterialMaps maps = maps(id, material);
      JsonObject json =
          GodotExtensions.withoutUnreadMaterialExtensions(model.field(Kind.MATERIAL, id).object());
      result.set(
          Kind.MATERIAL,
          id,
          new Entry(withDetail(withSurface(json, material, maps), id, material, maps)));
      TextureRef normals = material.map(Material.Channel.NORMAL);
      converted.put(
          id,
          new Converted(
              maps, normals == null ? -1 : MaterialMaps.uvSet(normals), isApproximated(material)));
      noteOmissions(id, material);
    }
    baker.finish(progress.part(0.2, 1));
  }

  Converted get(int material) {
    return Objects.requireNonNull(converted.get(material));
  }

  private static boolean isApproximated(Material material) {
    return SurfaceConversion.isGlass(material) || SurfaceConversion.isSpecular(material);
  }

  private @Nullable MaterialMaps maps(int id, Material material) {
    SortedMap<Material.Channel, TextureRef> maps = new TreeMap<>(material.maps());
    maps.entrySet()
        .removeIf(map ->
            !isShown(id, material, map.getKey()) || !baker.isReadable(map.getValue().image()));
    return maps.isEmpty()
        ? null
        : new MaterialMaps(
            maps,
            channel -> factor(id, material, channel),
            () -> geometry(id),
            animated.has(Kind.MATERIAL, id, UvTransform.EXTENSION),
            baker,
            loss -> omissions.add(loss, model, Kind.MATERIAL, id));
  }

  private boolean isShown(int id, Material material, Material.Channel channel) {
    return switch (channel) {
      case BASE_COLOR -> true;
      case METALLIC_ROUGHNESS, NORMAL, OCCLUSION -> !material.unlit();
      // Godot takes an emissive map without a factor at full strength, where glTF takes it as
      // black.
      case EMISSIVE ->
          !material.unlit()
              && (material.emissive().max() > 0
                  || animated.has(Kind.MATERIAL, id, "emissiveFactor"));
      case SPECULAR, SPECULAR_COLOR -> SurfaceConversion.isSpecular(material);
      case TRANSMISSION -> SurfaceConversion.isGlass(material);
      case SHEEN_COLOR, SHEEN_ROUGHNESS, CLEARCOAT, CLEARCOAT_ROUGHNESS, CLEARCOAT_NORMAL -> false;
    };
  }

  /**
   * Godot ignores the strength of occlusion and scales normals in another way. Not every Godot 4
   * multiplies an emissive map by its factor, so that is made white.
   */
  private PixelOperation factor(int id, Material material, Material.Channel channel) {
    Rgba glow = material.emissive();
    float brightest = glow.max();
    return switch (channel) {
      case NORMAL ->
          isNormalScaleAnimated(id)
              ? PixelOperation.NONE
              : PixelOperation.NormalScale.of(material.normalScale());
      case OCCLUSION ->
          material.occlusionStrength() == 1
              ? PixelOperation.NONE
              : PixelOperation.Greyscale.occlusion(material.occlusionStrength());
      case EMISSIVE ->
          isEmissionAnimated(id)
              ? PixelOperation.NONE
              : new PixelOperation.Tint(
                  glow.red() / brightest, glow.green() / brightest, glow.blue() / brightest);
      default -> PixelOperation.NONE;
    };
  }

  private boolean isNormalScaleAnimated(int id) {
    return animated.has(Kind.MATERIAL, id, "normalTexture/scale");
  }

  private boolean isEmissionAnimated(int id) {
    return animated.has(Kind.MATERIAL, id, "emissiveFactor")
        || animated.has(Kind.MATERIAL, id, EMISSIVE_STRENGTH);
  }

  private List<Geometry> geometry(int material) {
    if (shapes.isEmpty()) {
      model
          .table(Kind.MESH)
          .ids()
          .mapToObj(model::mesh)
          .flatMap(List::stream)
          .forEach(primitive ->
              shapes
                  .computeIfAbsent(primitive.material(), _ -> new LinkedHashSet<>())
                  .add(primitive.shape()));
    }
    return shapes.getOrDefault(material, Set.of()).stream().map(Shape::decode).toList();
  }

  /** With every factor spelled out, since Godot's defaults are not glTF's. */
  private static JsonObject withSurface(
      JsonObject json, Material material, @Nullable MaterialMaps maps) {
    Material.Channel base = Material.Channel.BASE_COLOR;
    Material.Channel packed = Material.Channel.METALLIC_ROUGHNESS;
    Rgba colour = material.baseColor();
    Vector4f factors = new Vector4f(1, material.roughness(), material.metallic(), 1);
    JsonObject colourMap;
    JsonObject packedMap;
    if (isApproximated(material)) {
      SurfaceConversion conversion = SurfaceConversion.of(material, base);
      colourMap = maps == null ? JsonObject.EMPTY : maps.reference(conversion);
      Vector4f constant = colourMap.isEmpty() ? conversion.constant() : new Vector4f(1);
      colour = new Rgba(constant.x, constant.y, constant.z, constant.w);
    } else {
      colourMap = reference(maps, base);
    }
    if (SurfaceConversion.isSpecular(material)) {
      SurfaceConversion conversion = SurfaceConversion.of(material, packed);
      packedMap = maps == null ? JsonObject.EMPTY : maps.reference(conversion);
      factors = packedMap.isEmpty() ? conversion.constant() : new Vector4f(1);
    } else {
      packedMap = reference(maps, packed);
    }
    JsonObject surface =
        json.object(Material.PBR)
            .with("baseColorFactor", colour.json())
            .with("metallicFactor", Json.of(factors.z))
            .with("roughnessFactor", Json.of(factors.y));
    JsonObject blended =
        SurfaceConversion.isGlass(material)
            ? json.with("alphaMode", "BLEND").without("alphaCutoff")
            : json;
    JsonObject shownColourMap =
        colourMap.isEmpty() && maps != null ? maps.whiteIfNeeded() : colourMap;
    return packed.update(
        base.update(blended.with(Material.PBR, surface), _ -> shownColourMap), _ -> packedMap);
  }

  /** With the normal, occlusion and emissive maps, and what is left of their {@link #factor}s. */
  private JsonObject withDetail(
      JsonObject json, int id, Material material, @Nullable MaterialMaps maps) {
    JsonObject normals = reference(maps, Material.Channel.NORMAL);
    JsonObject detailed =
        json.update(
                "normalTexture",
                _ ->
                    isNormalScaleAnimated(id) && !normals.isEmpty()
                        ? normals.with("scale", Json.of(material.normalScale()))
                        : normals)
            .update("occlusionTexture", _ -> reference(maps, Material.Channel.OCCLUSION))
            .update("emissiveTexture", _ -> reference(maps, Material.Channel.EMISSIVE));
    if (isEmissionAnimated(id)) {
      // Godot turns emission on only for a material that names a factor.
      Rgba glow = material.emissive();
      return detailed.with("emissiveFactor", Json.array(glow.red(), glow.green(), glow.blue()));
    }
    if (!detailed.has("emissiveTexture")) {
      return material.emissive().max() > 0 ? detailed : detailed.without("emissiveFactor");
    }
    float strength = material.emissive().max() * material.emissiveStrength();
    return GodotExtensions.with(
        detailed.with("emissiveFactor", Json.array(1, 1, 1)),
        EMISSIVE_STRENGTH,
        strength == 1 ? null : JsonObject.EMPTY.with("emissiveStrength", Json.of(strength)));
  }

  private static JsonObject reference(@Nullable MaterialMaps maps, Material.Channel channel) {
    return maps == null ? JsonObject.EMPTY : maps.reference(channel);
  }

  private void noteOmissions(int id, Material material) {
    MaterialExtensions layers = material.layers();
    List<String> lost = new ArrayList<>(Material.undrawn(model.field(Kind.MATERIAL, id)));
    lost.removeIf(name -> !GodotExtensions.isUnreadMaterialExtension(name));
    if (layers.coat() > 0) {
      lost.add("clearcoat");
    }
    if (layers.sheen().max() > 0) {
      lost.add("sheen");
    }
    if (!layers.glossy()
        && SurfaceConversion.reflectance(layers) < SurfaceConversion.DIELECTRIC / 2) {
      lost.add("weakened specular reflection");
    }
    lost.forEach(name ->
        omissions.add(
            "Godot imports no %s, so it is left out".formatted(name), model, Kind.MATERIAL, id));
  }
}
