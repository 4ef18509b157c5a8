package dev.diorama.assets.material;

import dev.diorama.assets.json.JsonCursor;

/**
 * What a material's extensions add to glTF's core model.
 *
 * @param specular how much the part that is not metal reflects, from 0 to 1
 * @param reflectance that reflection's colour head on, from the index of refraction and the tint
 * @param glossy whether the tint's map holds glossiness in its alpha, as specular-glossiness has it
 */
public record MaterialExtensions(
    float ior,
    float specular,
    Rgba reflectance,
    boolean glossy,
    float transmission,
    Rgba sheen,
    float sheenRoughness,
    float coat,
    float coatRoughness,
    float coatNormalScale) {
  public static final String SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";
  public static final String IOR = "KHR_materials_ior";
  public static final String SPECULAR = "KHR_materials_specular";
  static final String TRANSMISSION = "KHR_materials_transmission";
  static final String SHEEN = "KHR_materials_sheen";
  static final String CLEARCOAT = "KHR_materials_clearcoat";

  /** Those of a material without extensions. */
  public static final MaterialExtensions NONE = of(JsonCursor.of("", null));

  static MaterialExtensions of(JsonCursor material) {
    float ior = Math.max(material.extension(IOR).get("ior").number(1.5f), 0);

    JsonCursor glossy = material.extension(SPECULAR_GLOSSINESS);
    JsonCursor specular = material.extension(SPECULAR);
    JsonCursor sheen = material.extension(SHEEN);
    JsonCursor coat = material.extension(CLEARCOAT);
    return new MaterialExtensions(
        ior,
        unitFactor(specular.get("specularFactor"), 1),
        glossy.exists()
            ? Rgba.opaque(glossy.get("specularFactor"), 1)
            : Rgba.opaque(specular.get("specularColorFactor"), 1).times(f0(ior)),
        glossy.exists(),
        unitFactor(material.extension(TRANSMISSION).get("transmissionFactor"), 0),
        Rgba.opaque(sheen.get("sheenColorFactor"), 0),
        unitFactor(sheen.get("sheenRoughnessFactor"), 0),
        unitFactor(coat.get("clearcoatFactor"), 0),
        unitFactor(coat.get("clearcoatRoughnessFactor"), 0),
        coat.get("clearcoatNormalTexture").get("scale").number(1));
  }

  /** The reflectance at normal incidence of a dielectric with this index of refraction. */
  public static float f0(float ior) {
    return (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
  }

  private static float unitFactor(JsonCursor factor, float otherwise) {
    return Math.clamp(factor.number(otherwise), 0, 1);
  }
}
