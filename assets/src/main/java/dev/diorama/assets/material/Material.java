package dev.diorama.assets.material;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A typed, read-only view of a glTF material. The model keeps the JSON, with all that this leaves
 * out.
 */
public record Material(
    Rgba baseColor,
    float metallic,
    float roughness,
    Rgba emissive,
    AlphaMode alphaMode,
    float alphaCutoff,
    boolean doubleSided,
    boolean unlit,
    Map<Channel, TextureRef> maps,
    float normalScale,
    float occlusionStrength,
    float emissiveStrength,
    MaterialExtensions layers) {
  public static final String PBR = "pbrMetallicRoughness";

  private static final String EXTENSIONS = "extensions";
  private static final String UNLIT = "KHR_materials_unlit";
  private static final String EMISSIVE_STRENGTH = "KHR_materials_emissive_strength";

  /** The material extensions that are read here, and drawn. */
  public static final Set<String> DRAWN =
      Set.of(
          UNLIT,
          EMISSIVE_STRENGTH,
          MaterialExtensions.IOR,
          MaterialExtensions.SPECULAR,
          MaterialExtensions.TRANSMISSION,
          MaterialExtensions.SHEEN,
          MaterialExtensions.CLEARCOAT,
          MaterialExtensions.SPECULAR_GLOSSINESS);

  /** What the base colour's alpha means. */
  public enum AlphaMode {
    OPAQUE,
    MASK,
    BLEND
  }

  /** How a map's texels are interpreted. The channel decides this, never the image. */
  public enum TexelUsage {
    /** As sRGB. */
    COLOUR,
    DATA,
    /** As a normal map, whose Z can be reconstructed from X and Y. */
    NORMALS
  }

  /** What a map can supply. */
  public enum Channel {
    BASE_COLOR(TexelUsage.COLOUR, PBR, "baseColorTexture"),
    METALLIC_ROUGHNESS(TexelUsage.DATA, PBR, "metallicRoughnessTexture"),
    NORMAL(TexelUsage.NORMALS, "normalTexture"),
    OCCLUSION(TexelUsage.DATA, "occlusionTexture"),
    EMISSIVE(TexelUsage.COLOUR, "emissiveTexture"),
    SPECULAR(TexelUsage.DATA, EXTENSIONS, MaterialExtensions.SPECULAR, "specularTexture"),
    SPECULAR_COLOR(
        TexelUsage.COLOUR, EXTENSIONS, MaterialExtensions.SPECULAR, "specularColorTexture"),
    TRANSMISSION(
        TexelUsage.DATA, EXTENSIONS, MaterialExtensions.TRANSMISSION, "transmissionTexture"),
    SHEEN_COLOR(TexelUsage.COLOUR, EXTENSIONS, MaterialExtensions.SHEEN, "sheenColorTexture"),
    SHEEN_ROUGHNESS(TexelUsage.DATA, EXTENSIONS, MaterialExtensions.SHEEN, "sheenRoughnessTexture"),
    CLEARCOAT(TexelUsage.DATA, EXTENSIONS, MaterialExtensions.CLEARCOAT, "clearcoatTexture"),
    CLEARCOAT_ROUGHNESS(
        TexelUsage.DATA, EXTENSIONS, MaterialExtensions.CLEARCOAT, "clearcoatRoughnessTexture"),
    CLEARCOAT_NORMAL(
        TexelUsage.NORMALS, EXTENSIONS, MaterialExtensions.CLEARCOAT, "clearcoatNormalTexture");

    /** Those of glTF itself, without extensions. */
    public static final Set<Channel> CORE =
        Collections.unmodifiableSet(EnumSet.range(BASE_COLOR, EMISSIVE));

    private final TexelUsage usage;
    private final String path;

    Channel(TexelUsage usage, String... path) {
      this.usage = usage;
      this.path = String.join("/", path);
    }

    public TexelUsage usage() {
      return usage;
    }

    /** This channel's texture reference in a glTF material. */
    public JsonCursor in(JsonCursor material) {
      JsonCursor info = material;
      for (String member : path.split("/", -1)) {
        info = info.get(member);
      }
      return info;
    }

    /** The material with this channel's texture reference changed; an empty one is none. */
    public JsonObject update(JsonObject material, UnaryOperator<JsonObject> change) {
      return update(material, List.of(path.split("/", -1)), change);
    }

    private static JsonObject update(
        JsonObject owner, List<String> path, UnaryOperator<JsonObject> change) {
      return path.isEmpty()
          ? change.apply(owner)
          : owner.update(
              path.getFirst(), member -> update(member, path.subList(1, path.size()), change));
    }

    /** Specular-glossiness takes the place of the core model, which is then only a fallback. */
    private JsonCursor drawnIn(JsonCursor material, JsonCursor glossy) {
      return switch (this) {
        case BASE_COLOR -> glossy.exists() ? glossy.get("diffuseTexture") : in(material);
        case METALLIC_ROUGHNESS -> glossy.exists() ? JsonCursor.of("", null) : in(material);
        case SPECULAR_COLOR ->
            glossy.exists() ? glossy.get("specularGlossinessTexture") : in(material);
        default -> in(material);
      };
    }
  }

  /** Reads a glTF material. A map whose texture is not there, having been unloaded, is left out. */
  public static Material of(JsonCursor material, IntFunction<Optional<Texture>> textures) {
    JsonCursor glossy = material.extension(MaterialExtensions.SPECULAR_GLOSSINESS);
    Map<Channel, TextureRef> maps = new EnumMap<>(Channel.class);
    for (Channel channel : Channel.values()) {
      JsonCursor info = channel.drawnIn(material, glossy);
      if (info.exists()) {
        UvTransform transform = UvTransform.of(info);
        int uvSet = uvSet(info);
        textures
            .apply(info.get("index").natural())
            .ifPresent(
                t -> maps.put(channel, new TextureRef(t.image(), t.sampler(), uvSet, transform)));
      }
    }
    JsonCursor pbr = material.get(PBR);
    return new Material(
        Rgba.of(glossy.exists() ? glossy.get("diffuseFactor") : pbr.get("baseColorFactor")),
        glossy.exists() ? 0 : pbr.get("metallicFactor").number(1),
        glossy.exists()
            ? 1 - glossy.get("glossinessFactor").number(1)
            : pbr.get("roughnessFactor").number(1),
        Rgba.opaque(material.get("emissiveFactor"), 0),
        material.get("alphaMode").choice(AlphaMode.OPAQUE),
        material.get("alphaCutoff").number(0.5f),
        isDoubleSided(material),
        material.extension(UNLIT).exists(),
        Collections.unmodifiableMap(maps),
        Channel.NORMAL.in(material).get("scale").number(1),
        Channel.OCCLUSION.in(material).get("strength").number(1),
        material.extension(EMISSIVE_STRENGTH).get("emissiveStrength").number(1),
        MaterialExtensions.of(material));
  }

  public static boolean isDoubleSided(JsonCursor material) {
    return material.get("doubleSided").isTrue();
  }

  /** The names of a glTF material's extensions that are kept for export, and not drawn. */
  public static List<String> undrawn(JsonCursor material) {
    return material.get(EXTENSIONS).object().keys().stream()
        .filter(name -> !DRAWN.contains(name))
        .toList();
  }

  /** The UV set that a glTF texture reference reads. */
  public static int uvSet(JsonCursor textureInfo) {
    JsonCursor override = textureInfo.extension(UvTransform.EXTENSION).get("texCoord");
    return override.natural(textureInfo.get("texCoord").natural(0));
  }

  /** The emissive colour times its strength. */
  public Rgba emission() {
    return emissive.times(emissiveStrength);
  }

  /** Whether alpha can hide any of it. A mask with a cutoff of zero hides nothing. */
  public boolean usesAlpha() {
    return alphaMode == AlphaMode.BLEND || (alphaMode == AlphaMode.MASK && alphaCutoff > 0);
  }

  public boolean readsFirstUvs() {
    return maps.values().stream().anyMatch(map -> map.uvSet() == 0);
  }

  public @Nullable TextureRef map(Channel channel) {
    return maps.get(channel);
  }
}
