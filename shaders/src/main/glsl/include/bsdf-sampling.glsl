// Importance sampling of the BRDF in brdf.glsl, and of thin-walled transmission. Include that and sampling.glsl
// first.

// A material as it is seen from one direction.
struct Bsdf {
  PbrMaterial material;
  vec3 toEye;
  // What leaves after several bounces among the microfacets, which `evaluateBrdf` leaves out. It is diffuse.
  vec3 multiScatter;
  vec3 transmitted;
  // All that it sends on, of uniform light.
  vec3 albedo;
  // The probabilities of the diffuse, specular and clearcoat lobes, and of transmission.
  vec4 lobes;
};

Bsdf bsdfOf(PbrMaterial s, vec3 toEye) {
  float nv = clampedCosine(s.normal, toEye);
  float specularAlbedo = directionalAlbedo(SPECULAR_ALBEDO, s.roughness, nv);
  float fresnelAlbedo = min(directionalAlbedo(FRESNEL_ALBEDO, s.roughness, nv), specularAlbedo);
  mat2x3 dielectric = multipleScattering(s.f0, s.f90, specularAlbedo, fresnelAlbedo) * (1.0 - s.metallic);
  mat2x3 metal = multipleScattering(min(s.colour, 1.0), 1.0, specularAlbedo, fresnelAlbedo) * s.metallic;
  float coat = clearcoatFresnel(s, toEye);
  vec3 body = s.colour * (1.0 - s.metallic - maxComponent(dielectric[0])) * (1.0 - coat);
  vec3 diffuse = body * (1.0 - s.transmission) + metal[1] + 0.25 * s.sheen;
  vec3 specular = dielectric[0] + metal[0];
  vec3 transmitted = body * s.transmission;
  vec4 lobes = vec4(maxComponent(diffuse) + 1e-6, maxComponent(specular), coat, maxComponent(transmitted));
  // Reflections are faint but sharp, so they get more paths than their share of the light.
  lobes = sqrt(max(lobes, 0.0)) * vec4(2, 1, 1, 2);
  return Bsdf(s, toEye, metal[1] * (1.0 - coat), transmitted, diffuse + specular + coat + transmitted,
      lobes / dot(lobes, vec4(1)));
}

// The BRDF times the cosine.
vec3 evaluateBsdf(Bsdf b, vec3 toLight) {
  return evaluateBrdf(b.material, b.toEye, toLight) + b.multiScatter * max(dot(b.material.normal, toLight), 0.0) / PI;
}

// Reflects about a visible microfacet's normal, sampled on a spherical cap (Dupuy and Benyoub, 2023).
vec3 sampleGgx(vec3 normal, float roughness, vec3 toEye, vec2 random) {
  mat3 basis = basisAround(normal);
  vec3 stretch = vec3(vec2(roughness * roughness), 1);
  vec3 view = normalize(toEye * basis * stretch);
  float z = (1.0 - random.x) * (1.0 + view.z) - view.z;
  vec3 halfway = vec3(sqrt(max(1.0 - z * z, 0.0)) * onCircle(random.y), z) + view;
  return reflect(-toEye, basis * safeNormalize(halfway * stretch, vec3(0, 0, 1)));
}

// It is written with `specularGgx`, so that what rounding does to a narrow lobe cancels.
float ggxDensity(vec3 normal, float roughness, vec3 toEye, vec3 toLight) {
  float a2 = roughness * roughness * roughness * roughness;
  vec2 cosines = max(vec2(dot(normal, toEye), dot(normal, toLight)), 1e-4);
  vec2 roots = sqrt(cosines * cosines * (1.0 - a2) + a2);
  return specularGgx(normal, roughness, toEye, toLight, safeNormalize(toEye + toLight, normal))
      * dot(cosines, roots.yx) / (cosines.x + roots.x);
}

// For a reflected direction, by solid angle.
float bsdfDensity(Bsdf b, vec3 toLight) {
  float density = b.lobes.x * max(dot(b.material.normal, toLight), 0.0) / PI
      + b.lobes.y * ggxDensity(b.material.normal, b.material.roughness, b.toEye, toLight);
  if (EXTENDED) density += b.lobes.z * ggxDensity(b.material.coatNormal, b.material.coatRoughness, b.toEye, toLight);
  return density;
}

vec3 sampleReflection(Bsdf b, vec2 random) {
  if (chance(b.lobes.x / (1.0 - b.lobes.w), random.x)) return sampleCosine(b.material.normal, random);
  bool coat = EXTENDED && chance(b.lobes.z / (b.lobes.y + b.lobes.z), random.x);
  return sampleGgx(coat ? b.material.coatNormal : b.material.normal,
      coat ? b.material.coatRoughness : b.material.roughness, b.toEye, random);
}

// A thin wall does not refract: its lobe is the reflection's, mirrored to the other side.
vec3 sampleTransmission(Bsdf b, float blur, vec2 random) {
  vec3 reflected = sampleGgx(b.material.normal, max(b.material.roughness * blur, 1e-3), b.toEye, random);
  return reflected - b.material.normal * (dot(b.material.normal, reflected) + abs(dot(b.material.normal, reflected)));
}
