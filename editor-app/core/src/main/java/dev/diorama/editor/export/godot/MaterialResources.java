package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Writes materials that {@link GodotMaterials} has converted as {@code StandardMaterial3D}, with
 * their images.
 */
final class MaterialResources {
  /**
   * The end of a name that an export has given to a tint or a tiling. Its number changes with the
   * other looks.
   */
  private static final Pattern OF_A_LOOK = Pattern.compile("_look(_\\d+)?$");

  private final Model model;
  private final ResourceFolder folder;
  private final Map<Integer, GodotValue.External> materials = new HashMap<>();
  private final Map<Integer, GodotValue.External> images = new HashMap<>();

  MaterialResources(Model model, ResourceFolder folder) {
    this.model = model;
    this.folder = folder;
  }

  GodotValue.External get(int material) {
    return materials.computeIfAbsent(
        material,
        id -> {
          String name = model.table(Kind.MATERIAL).get(id).name();
          String stem = name.isEmpty() ? "material" : OF_A_LOOK.matcher(name).replaceFirst("");
          Blob text =
              TextResource.resource("StandardMaterial3D", properties(stem, model.material(id)));
          return folder.add(
              "Material",
              "materials",
              new ResourceFolder.NewFile(stem, !stem.equals(name), "tres", text));
        });
  }

  private Map<String, GodotValue> properties(String name, Material material) {
    Map<String, GodotValue> out = new LinkedHashMap<>();
    out.put("resource_name", GodotValue.of(name));
    out.put(
        "transparency",
        GodotValue.of(
            switch (material.alphaMode()) {
              case OPAQUE -> 0;
              case BLEND -> 1;
              case MASK -> 2;
            }));
    if (material.alphaMode() == Material.AlphaMode.MASK) {
      out.put("alpha_scissor_threshold", GodotValue.of(material.alphaCutoff()));
    }
    out.put("cull_mode", GodotValue.of(material.doubleSided() ? 2 : 0));
    out.put("shading_mode", GodotValue.of(material.unlit() ? 0 : 1));
    // Lambert, as in glTF.
    out.put("diffuse_mode", GodotValue.of(1));
    out.put("vertex_color_use_as_albedo", GodotValue.TRUE);
    out.put("albedo_color", GodotValue.colour(material.baseColor()));
    out.put("metallic", GodotValue.of(material.metallic()));
    out.put("roughness", GodotValue.of(material.roughness()));
    if (material.emission().max() > 0) {
      out.put("emission_enabled", GodotValue.TRUE);
      // With a map the colour is white, and Godot would add it to the map.
      out.put(
          "emission",
          GodotValue.colour(
              material.emissive().times(material.map(Material.Channel.EMISSIVE) == null ? 1 : 0)));
      out.put("emission_energy_multiplier", GodotValue.of(material.emissiveStrength()));
    }
    material.maps().forEach((channel, map) -> addMap(channel, image(map.image()), out));
    material.maps().values().stream().findFirst().ifPresent(main -> addLayout(main, out));
    return out;
  }

  private static void addMap(
      Material.Channel channel, GodotValue image, Map<String, GodotValue> out) {
    switch (channel) {
      case BASE_COLOR -> out.put("albedo_texture", image);
      case EMISSIVE -> out.put("emission_texture", image);
      case METALLIC_ROUGHNESS -> {
        out.put("metallic_texture", image);
        out.put("metallic_texture_channel", GodotValue.of(2));
        out.put("roughness_texture", image);
        out.put("roughness_texture_channel", GodotValue.of(1));
      }
      case NORMAL -> {
        out.put("normal_enabled", GodotValue.TRUE);
        out.put("normal_texture", image);
      }
      case OCCLUSION -> {
        out.put("ao_enabled", GodotValue.TRUE);
        out.put("ao_texture", image);
      }
      default -> {}
    }
  }

  /** A Godot material has one sampler and one UV transform for all its maps. */
  private static void addLayout(TextureRef map, Map<String, GodotValue> out) {
    Sampler sampler = map.sampler();
    boolean smooth = sampler.magnify() == Sampler.Filter.LINEAR;
    // Godot's filters are nearest and linear; the same with mipmaps; and those with anisotropy.
    out.put(
        "texture_filter",
        GodotValue.of(
            sampler.mipmaps() == Sampler.Mipmaps.NONE ? (smooth ? 1 : 0) : (smooth ? 5 : 2)));
    out.put(
        "texture_repeat",
        GodotValue.of(
            sampler.wrapU() != Sampler.Wrap.CLAMP || sampler.wrapV() != Sampler.Wrap.CLAMP));
    out.put(
        "uv1_scale",
        GodotValue.call("Vector3", map.transform().scaleU(), map.transform().scaleV(), 1));
    out.put(
        "uv1_offset",
        GodotValue.call("Vector3", map.transform().offsetU(), map.transform().offsetV(), 0));
  }

  private GodotValue.External image(int id) {
    return images.computeIfAbsent(
        id,
        _ -> {
          Image image = model.image(id);
          Blob bytes = Objects.requireNonNull(image.bytes());
          String suffix =
              switch (ImageFormat.of(bytes).orElseThrow()) {
                case JPEG -> "jpg";
                case WEBP -> "webp";
                default -> "png";
              };
          return folder.addTexture(
              image.name().replaceFirst("(?i)\\.(png|jpe?g|webp)$", ""), suffix, bytes);
        });
  }
}
