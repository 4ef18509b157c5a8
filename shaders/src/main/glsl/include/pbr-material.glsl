// A fragment's PBR parameters, from its material's factors and textures. Include material.glsl first.
#include "normals.glsl"

// The material has one of the extensions that add to glTF's core model.
layout(constant_id = 6) const bool EXTENDED = false;

// Smoother still, and a point light's highlight would fall between pixels.
const float MIN_ROUGHNESS = 0.045;

struct PbrMaterial {
  vec3 normal;
  vec3 colour;
  float metallic;
  float roughness;
  // The dielectric's Fresnel reflectance, at normal and at grazing incidence.
  vec3 f0;
  float f90;
  vec3 emissive;
  float occlusion;
  float transmission;
  vec3 sheen;
  float sheenRoughness;
  float coat;
  float coatRoughness;
  vec3 coatNormal;
};

PbrMaterial evaluateMaterial(vec3 point, vec3 vertexNormal, vec3 colour) {
  PbrMaterial s =
      PbrMaterial(vertexNormal, colour, PRIMITIVE.metallic, PRIMITIVE.roughness, vec3(0.04), 1, PRIMITIVE.emissive, 1,
          0, vec3(0), 1, 0, 1, vertexNormal);
  if (TEXTURED) {
    vec4 packed = sampleTexture(MATERIAL.metallicRoughnessMap);
    s.roughness *= packed.g;
    s.metallic *= packed.b;
    s.emissive *= sampleTexture(MATERIAL.emissiveMap).rgb;
    s.occlusion = mix(1.0, sampleTexture(MATERIAL.occlusionMap).r, MATERIAL.occlusionStrength);
    s.normal = normalMapped(vertexNormal, MATERIAL.normalMap, MATERIAL.normalScale, point);
  }
  if (EXTENDED) {
    vec4 tint = sampleTexture(MATERIAL.specularColourMap);
    if (MATERIAL.glossy != 0) s.roughness = 1.0 - (1.0 - s.roughness) * tint.a;
    s.f90 = MATERIAL.specular * sampleTexture(MATERIAL.specularMap).a;
    s.f0 = min(MATERIAL.reflectance * tint.rgb, 1.0) * s.f90;
    s.transmission = MATERIAL.transmission * sampleTexture(MATERIAL.transmissionMap).r;
    s.sheen = MATERIAL.sheen * sampleTexture(MATERIAL.sheenMap).rgb;
    s.sheenRoughness = clamp(MATERIAL.sheenRoughness * sampleTexture(MATERIAL.sheenRoughnessMap).a, 0.07, 1.0);
    s.coat = MATERIAL.coat * sampleTexture(MATERIAL.coatMap).r;
    s.coatRoughness = clamp(MATERIAL.coatRoughness * sampleTexture(MATERIAL.coatRoughnessMap).g, MIN_ROUGHNESS, 1.0);
    s.coatNormal = normalMapped(vertexNormal, MATERIAL.coatNormalMap, MATERIAL.coatNormalScale, point);
  }
  s.metallic = clamp(s.metallic, 0.0, 1.0);
  s.roughness = clamp(s.roughness, MIN_ROUGHNESS, 1.0);
  return s;
}
