// What a fragment is made of, read from its material and maps. Include material.glsl first.
#include "normals.glsl"

// The material has one of the extensions that add to glTF's core model.
layout(constant_id = 7) const bool LAYERED = false;

// Smoother still, and a point light's highlight would fall between pixels.
const float LEAST_ROUGHNESS = 0.045;

struct Substance {
  vec3 normal;
  vec3 colour;
  float metallic;
  float roughness;
  // How much the part that is not metal reflects, head on and at a grazing angle.
  vec3 headOn;
  float grazing;
  vec3 emissive;
  float occlusion;
  float transmission;
  vec3 sheen;
  float sheenRoughness;
  float coat;
  float coatRoughness;
  vec3 coatNormal;
};

Substance substanceAt(vec3 place, vec3 outward, vec3 colour) {
  Substance s =
      Substance(outward, colour, PART.metallic, PART.roughness, vec3(0.04), 1, PART.emissive, 1, 0, vec3(0), 1, 0, 1, outward);
  if (MAPPED) {
    vec4 packed = texel(DETAILS.metallicRoughnessMap);
    s.roughness *= packed.g;
    s.metallic *= packed.b;
    s.emissive *= texel(DETAILS.emissiveMap).rgb;
    s.occlusion = mix(1.0, texel(DETAILS.occlusionMap).r, DETAILS.occlusionStrength);
    s.normal = bent(outward, DETAILS.normalMap, DETAILS.normalScale, place);
  }
  if (LAYERED) {
    vec4 tint = texel(DETAILS.specularColourMap);
    if (DETAILS.glossy != 0) s.roughness = 1.0 - (1.0 - s.roughness) * tint.a;
    s.grazing = DETAILS.specular * texel(DETAILS.specularMap).a;
    s.headOn = min(DETAILS.reflectance * tint.rgb, 1.0) * s.grazing;
    s.transmission = DETAILS.transmission * texel(DETAILS.transmissionMap).r;
    s.sheen = DETAILS.sheen * texel(DETAILS.sheenMap).rgb;
    s.sheenRoughness = clamp(DETAILS.sheenRoughness * texel(DETAILS.sheenRoughnessMap).a, 0.07, 1.0);
    s.coat = DETAILS.coat * texel(DETAILS.coatMap).r;
    s.coatRoughness = clamp(DETAILS.coatRoughness * texel(DETAILS.coatRoughnessMap).g, LEAST_ROUGHNESS, 1.0);
    s.coatNormal = bent(outward, DETAILS.coatNormalMap, DETAILS.coatNormalScale, place);
  }
  s.metallic = clamp(s.metallic, 0.0, 1.0);
  s.roughness = clamp(s.roughness, LEAST_ROUGHNESS, 1.0);
  return s;
}
