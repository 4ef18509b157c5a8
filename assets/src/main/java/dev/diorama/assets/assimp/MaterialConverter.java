package dev.diorama.assets.assimp;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMaterialProperty;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Reads one of Assimp's materials, which is a list of properties, as physically based. */
final class MaterialConverter {
  private static final String MAX_PHYSICAL = "$raw.3dsMax|Parameters|";
  private static final String MAX_PBR = "$raw.3dsMax|main|";
  private static final String MAYA = "$raw.Maya|";

  /** {@code texture} is the kind of map that the property is of, or zero. */
  private record PropertyKey(String name, int texture) {}

  private final Map<PropertyKey, AIMaterialProperty> properties = new HashMap<>();
  private final ImportRequest request;

  MaterialConverter(AIMaterial material, ImportRequest request) {
    this.request = request;
    for (AIMaterialProperty property :
        AssimpValues.list(material.mProperties(), AIMaterialProperty::create)) {
      // Of layered textures, the lowest is taken.
      if (property.mIndex() == 0) {
        properties.put(
            new PropertyKey(AssimpValues.text(property.mKey()), property.mSemantic()), property);
      }
    }
  }

  /**
   * An OBJ's material gets only its name here, since {@link MtlReader} keeps more of it than Assimp
   * does.
   */
  SourceMaterial convert(boolean hasVertexColours) {
    String name = text(Assimp.AI_MATKEY_NAME, 0);
    boolean isDefault = name.isEmpty() || name.equals(Assimp.AI_DEFAULT_MATERIAL_NAME);
    SourceMaterial material = SourceMaterial.plain(isDefault ? "default" : name);
    if (request.format().isScene()) {
      material = withSurface(withColours(material));
    }
    if (hasVertexColours && (isDefault || request.format() == SourceFormat.OBJ)) {
      material = material.withColour(Rgba.WHITE);
    }
    for (SourceMaterial.Slot slot : SourceMaterial.Slot.values()) {
      OptionalInt type =
          textureTypes(slot)
              .filter(each -> !text(Assimp._AI_MATKEY_TEXTURE_BASE, each).isBlank())
              .findFirst();
      if (type.isPresent()) {
        material = material.with(slot, map(type.getAsInt()));
      }
    }
    return material;
  }

  private SourceMaterial withColours(SourceMaterial material) {
    Rgba colour =
        colour(
                Assimp.AI_MATKEY_BASE_COLOR,
                MAYA + "baseColor",
                MAX_PBR + "basecolor",
                MAX_PHYSICAL + "base_color",
                Assimp.AI_MATKEY_COLOR_DIFFUSE)
            .orElse(material.colour());
    // Exporters disagree on which way transparency runs, so an opacity of 0 is taken as opaque.
    float opacity = number(Assimp.AI_MATKEY_OPACITY).filter(value -> value > 0).orElse(1f);
    return material
        .withColour(colour.withAlpha(opacity))
        .withEmission(colour(Assimp.AI_MATKEY_COLOR_EMISSIVE).orElse(new Rgba(0, 0, 0, 1)))
        .with(
            "doubleSided",
            number(Assimp.AI_MATKEY_TWOSIDED).orElse(0f) != 0 ? Json.of(true) : null);
  }

  private SourceMaterial withSurface(SourceMaterial material) {
    boolean isFbx = request.format() == SourceFormat.FBX;
    SourceMaterial phong =
        number(Assimp.AI_MATKEY_SHININESS)
            .map(exponent -> material.withShininess(exponent, isFbx ? 100 : 1000))
            .orElse(material);
    SourceMaterial rough =
        number(MAYA + "specularRoughness", MAX_PBR + "roughness", MAX_PHYSICAL + "roughness")
            .map(phong::withRoughness)
            .or(() -> number(MAX_PBR + "glossiness").map(gloss -> phong.withRoughness(1 - gloss)))
            .or(() -> number(Assimp.AI_MATKEY_ROUGHNESS_FACTOR).map(phong::withRoughness))
            .orElse(phong);
    // Only Blender means metal by reflectivity. Others write a half or one for any plastic.
    return rough.withMetallic(
        number(
                Assimp.AI_MATKEY_METALLIC_FACTOR,
                MAYA + "metalness",
                MAX_PBR + "metalness",
                MAX_PHYSICAL + "metalness")
            .or(() ->
                number(Assimp.AI_MATKEY_REFLECTIVITY).filter(_ -> isFbx && request.fromBlender()))
            .orElse(0f));
  }

  /** Assimp's kinds of map that can fill a slot, the better first. */
  private IntStream textureTypes(SourceMaterial.Slot slot) {
    return switch (slot) {
      case COLOR -> IntStream.of(Assimp.aiTextureType_BASE_COLOR, Assimp.aiTextureType_DIFFUSE);
      case OPACITY -> IntStream.of(Assimp.aiTextureType_OPACITY);
      case EMISSION ->
          IntStream.of(Assimp.aiTextureType_EMISSION_COLOR, Assimp.aiTextureType_EMISSIVE);
      case NORMAL -> IntStream.of(Assimp.aiTextureType_NORMALS);
      case BUMP -> IntStream.of(Assimp.aiTextureType_NORMAL_CAMERA, Assimp.aiTextureType_HEIGHT);
      // Blender writes its roughness map, as it is, where the shininess belongs.
      case ROUGHNESS ->
          IntStream.of(
              Assimp.aiTextureType_MAYA_SPECULAR_ROUGHNESS,
              request.fromBlender()
                  ? Assimp.aiTextureType_SHININESS
                  : Assimp.aiTextureType_DIFFUSE_ROUGHNESS);
      case GLOSSINESS ->
          request.fromBlender() ? IntStream.empty() : IntStream.of(Assimp.aiTextureType_SHININESS);
      case METAL -> IntStream.of(Assimp.aiTextureType_METALNESS);
      case OCCLUSION -> IntStream.of(Assimp.aiTextureType_AMBIENT_OCCLUSION);
    };
  }

  private SourceMaterial.SourceMap map(int type) {
    float[] uv =
        numbers(Assimp._AI_MATKEY_UVTRANSFORM_BASE, type, 5).orElse(new float[] {0, 0, 1, 1, 0});
    // Assimp passes the angle on as it is: in degrees, but from Blender in radians and reversed.
    float radians = request.fromBlender() ? 0 - uv[4] : (float) Math.toRadians(uv[4]);
    int uvSet = (int) numbers(Assimp._AI_MATKEY_UVWSRC_BASE, type, 1).orElse(new float[1])[0];
    return new SourceMaterial.SourceMap(
        text(Assimp._AI_MATKEY_TEXTURE_BASE, type),
        SourceMaterial.SourceMap.info(
            Math.clamp(uvSet, 0, Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS - 1),
            uv[0],
            uv[1],
            uv[2],
            uv[3],
            radians),
        wrap(Assimp._AI_MATKEY_MAPPINGMODE_U_BASE, type),
        wrap(Assimp._AI_MATKEY_MAPPINGMODE_V_BASE, type));
  }

  private Sampler.Wrap wrap(String name, int type) {
    return switch ((int) numbers(name, type, 1).orElse(new float[1])[0]) {
      case Assimp.aiTextureMapMode_Clamp, Assimp.aiTextureMapMode_Decal -> Sampler.Wrap.CLAMP;
      case Assimp.aiTextureMapMode_Mirror -> Sampler.Wrap.MIRROR;
      default -> Sampler.Wrap.REPEAT;
    };
  }

  private Optional<Rgba> colour(String... names) {
    return first(3, names).map(rgb -> new Rgba(rgb[0], rgb[1], rgb[2], 1));
  }

  private Optional<Float> number(String... names) {
    return first(1, names).map(numbers -> numbers[0]);
  }

  private Optional<float[]> first(int count, String... names) {
    return Stream.of(names).flatMap(name -> numbers(name, 0, count).stream()).findFirst();
  }

  private Optional<float[]> numbers(String name, int texture, int count) {
    AIMaterialProperty property = properties.get(new PropertyKey(name, texture));
    if (property == null
        || property.mType() == Assimp.aiPTI_String
        || property.mDataLength() < Float.BYTES * count) {
      return Optional.empty();
    }
    ByteBuffer data = property.mData();
    return Optional.of(
        property.mType() == Assimp.aiPTI_Float || count > 1
            ? AssimpValues.floats(MemoryUtil.memAddress(data), count)
            : new float[] {data.getInt(0)});
  }

  private String text(String name, int texture) {
    AIMaterialProperty property = properties.get(new PropertyKey(name, texture));
    return property == null || property.mType() != Assimp.aiPTI_String
        ? ""
        : AssimpValues.text(AIString.create(MemoryUtil.memAddress(property.mData())));
  }
}
