package dev.diorama.assets.material;

import dev.diorama.assets.json.Field;
import dev.diorama.assets.json.JsonObject;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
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
    BASE_COLOR(true, "baseColorTexture"),
    METALLIC_ROUGHNESS(true, "metallicRoughnessTexture"),
    NORMAL(false, "normalTexture"),
    OCCLUSION(false, "occlusionTexture"),
    EMISSIVE(false, "emissiveTexture");

    private final boolean inPbr;
    private final String member;

    Channel(boolean inPbr, String member) {
      this.inPbr = inPbr;
      this.member = member;
    }

    /** This channel's texture reference in a glTF material. */
    public Field in(Field material) {
      return (inPbr ? material.get(PBR) : material).get(member);
    }

    /** The material with this channel's texture reference changed; an empty one is none. */
    public JsonObject update(JsonObject material, UnaryOperator<JsonObject> change) {
      return inPbr
          ? material.update(PBR, pbr -> pbr.update(member, change))
          : material.update(member, change);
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
        material.get("alphaMode").choice(AlphaMode.OPAQUE),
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

  public boolean readsFirstUvs() {
    return maps.values().stream().anyMatch(map -> map.uvSet() == 0);
  }

  public @Nullable TextureRef map(Channel channel) {
    return maps.get(channel);
  }
}
