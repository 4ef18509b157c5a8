package dev.diorama.assets.material;

import dev.diorama.assets.json.Field;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a glTF material says of a surface. It is a reading only: the model keeps the JSON, with all
 * that this leaves out.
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
    Map<Channel, TextureRef> maps) {
  public static final String PBR = "pbrMetallicRoughness";

  /** What the base colour's alpha means. */
  public enum AlphaMode {
    OPAQUE,
    MASK,
    BLEND
  }

  /** What a map can supply. */
  public enum Channel {
    BASE_COLOR,
    METALLIC_ROUGHNESS,
    NORMAL,
    OCCLUSION,
    EMISSIVE;

    /** This channel's texture reference in a glTF material. */
    public Field in(Field material) {
      return switch (this) {
        case BASE_COLOR -> material.get(PBR).get("baseColorTexture");
        case METALLIC_ROUGHNESS -> material.get(PBR).get("metallicRoughnessTexture");
        case NORMAL -> material.get("normalTexture");
        case OCCLUSION -> material.get("occlusionTexture");
        case EMISSIVE -> material.get("emissiveTexture");
      };
    }
  }

  /** Reads a glTF material. A map whose texture is not there, having been unloaded, is left out. */
  public static Material of(Field material, IntFunction<Optional<Texture>> textures) {
    Map<Channel, TextureRef> maps = new EnumMap<>(Channel.class);
    for (Channel channel : Channel.values()) {
      Field info = channel.in(material);
      if (info.exists()) {
        UvTransform transform = UvTransform.of(info);
        int uvSet = uvSet(info);
        textures
            .apply(info.get("index").natural())
            .ifPresent(
                t -> maps.put(channel, new TextureRef(t.image(), t.sampler(), uvSet, transform)));
      }
    }
    Field pbr = material.get(PBR);
    float[] glow = material.get("emissiveFactor").numbers(0, 0, 0);
    return new Material(
        Rgba.of(pbr.get("baseColorFactor")),
        pbr.get("metallicFactor").number(1),
        pbr.get("roughnessFactor").number(1),
        new Rgba(glow[0], glow[1], glow[2], 1),
        alphaMode(material.get("alphaMode")),
        material.get("alphaCutoff").number(0.5f),
        material.get("doubleSided").isTrue(),
        material.extension("KHR_materials_unlit").exists(),
        Collections.unmodifiableMap(maps));
  }

  /** The UV set that a glTF texture reference reads. */
  public static int uvSet(Field textureInfo) {
    Field override = textureInfo.extension(UvTransform.EXTENSION).get("texCoord");
    return override.natural(textureInfo.get("texCoord").natural(0));
  }

  private static AlphaMode alphaMode(Field mode) {
    return switch (mode.text("OPAQUE")) {
      case "OPAQUE" -> AlphaMode.OPAQUE;
      case "MASK" -> AlphaMode.MASK;
      case "BLEND" -> AlphaMode.BLEND;
      default -> throw mode.mustBe("OPAQUE, MASK or BLEND");
    };
  }

  public @Nullable TextureRef map(Channel channel) {
    return maps.get(channel);
  }
}
