// The PBR BRDF and image-based lighting (IBL): Appendix B of glTF's specification, with sheen and clearcoat.
// Include pbr-material.glsl and lighting.glsl first.

float schlick(float cosine) {
  float x = 1.0 - cosine;
  return x * x * x * x * x;
}

// The GGX distribution times its height-correlated visibility.
float specularGgx(vec3 normal, float roughness, vec3 toEye, vec3 toLight, vec3 halfway) {
  float a2 = roughness * roughness * roughness * roughness;
  float nv = max(dot(normal, toEye), 1e-4), nl = max(dot(normal, toLight), 1e-4), nh = dot(normal, halfway);
  float d = max(nh * nh * (a2 - 1.0) + 1.0, a2);
  return 0.5 * a2 / (PI * d * d * (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2)));
}

// The "Charlie" distribution of fibres, with Ashikhmin's visibility.
float sheenCharlie(float roughness, float nv, float nl, float nh) {
  float sharpness = 1.0 / (roughness * roughness);
  return (2.0 + sharpness) * pow(max(1.0 - nh * nh, 1e-6), 0.5 * sharpness) / (8.0 * PI * (nl + nv - nl * nv));
}

// Polynomial fits that replace the split-sum (DFG) lookup table: the integrals over all light directions of
// `specularGgx`, of it times `schlick`, and of `sheenCharlie`. Their RMS errors are 0.010, 0.014 and 0.033.
const mat4 SPECULAR_ALBEDO = mat4(
    0.9595, -0.0907, 0.8439, -0.7869, 0.5757, 1.4199, -9.7942, 7.0923,
    -1.5508, -4.9632, 21.3830, -11.7284, 0.2911, 4.1442, -12.0627, 5.2730);
const mat4 FRESNEL_ALBEDO = mat4(
    0.0077, -0.1978, 0.4594, 1.8183, 0.0208, -1.0141, 8.4038, -14.2585,
    -0.0889, 3.4547, -22.0842, 26.5402, 0.0621, -2.2948, 13.4824, -14.2365);
const mat4 SHEEN_ALBEDO = mat4(
    -0.0077, 0.7586, -6.0542, 8.9703, -0.0261, -6.5973, 48.1684, -50.3033,
    0.2834, 16.4472, -91.5946, 83.2819, -0.1022, -10.3391, 50.2298, -42.3800);

float directionalAlbedo(mat4 fit, float roughness, float nv) {
  float x = min(1.0 - sqrt(nv), 0.8);
  vec4 byAngle = fit[0] + roughness * (fit[1] + roughness * (fit[2] + roughness * fit[3]));
  return clamp(byAngle.x + x * (byAngle.y + x * (byAngle.z + x * byAngle.w)), 0.0, 1.0);
}

float clampedCosine(vec3 normal, vec3 toEye) {
  return clamp(dot(normal, toEye), 1e-4, 1.0);
}

// The share of the light that the coat takes from all beneath it.
float clearcoatFresnel(PbrMaterial s, vec3 toEye) {
  return EXTENDED ? s.coat * mix(0.04, 1.0, schlick(clampedCosine(s.coatNormal, toEye))) : 0.0;
}

// The BRDF times the cosine: what one lux from one direction sends to the eye.
vec3 evaluateBrdf(PbrMaterial s, vec3 toEye, vec3 toLight) {
  vec3 halfway = safeNormalize(toEye + toLight, s.normal);
  float nl = max(dot(s.normal, toLight), 0.0);
  float fresnelWeight = schlick(clamp(dot(toEye, halfway), 0.0, 1.0));
  vec3 fresnel = mix(s.f0, vec3(s.f90), fresnelWeight);
  vec3 sum = s.colour * ((1.0 - s.metallic) * (1.0 - s.transmission) * (1.0 - maxComponent(fresnel)) / PI)
      + mix(fresnel, mix(s.colour, vec3(1), fresnelWeight), s.metallic)
          * specularGgx(s.normal, s.roughness, toEye, toLight, halfway);
  if (!EXTENDED) return sum * nl;

  float nv = clampedCosine(s.normal, toEye);
  sum = sum * (1.0 - maxComponent(s.sheen) * directionalAlbedo(SHEEN_ALBEDO, s.sheenRoughness, nv))
      + s.sheen * sheenCharlie(s.sheenRoughness, nv, nl, dot(s.normal, halfway));
  float coat =
      specularGgx(s.coatNormal, s.coatRoughness, toEye, toLight, halfway) * max(dot(s.coatNormal, toLight), 0.0);
  return mix(sum * nl, vec3(coat), clearcoatFresnel(s, toEye));
}

// Widens the highlights, for light that comes from a spread of directions and is shaded as if from one.
PbrMaterial withWiderLobes(PbrMaterial s, float spread) {
  vec2 alpha = vec2(s.roughness, s.coatRoughness) * vec2(s.roughness, s.coatRoughness);
  vec2 wider = min(sqrt(sqrt(alpha * alpha + spread)), 1.0);
  s.roughness = wider.x;
  s.coatRoughness = wider.y;
  return s;
}

// Multiple-scattering energy compensation (Fdez-Aguera, 2019): the share of uniform light that leaves after one
// bounce among the microfacets, and after more. Without the second, rough metal would be too dark.
mat2x3 multipleScattering(vec3 f0, float f90, float specularAlbedo, float fresnelAlbedo) {
  vec3 singleScatter = f0 * (specularAlbedo - fresnelAlbedo) + f90 * fresnelAlbedo;
  vec3 multiScatter = mix(f0, vec3(f90), 1.0 / 21.0) * (1.0 - specularAlbedo);
  return mat2x3(singleScatter, singleScatter * multiScatter / (1.0 - multiScatter));
}

// What a surface of this roughness reflects from around a direction. The shader that lights it defines this.
vec3 reflectedLight(vec3 normal, vec3 direction, float roughness, vec3 ambient);

// A rough surface reflects from nearer to its normal than a mirror does.
vec3 specularRadiance(vec3 normal, float roughness, vec3 toEye, vec3 ambient) {
  float towardsNormal = roughness * roughness * roughness * roughness;
  vec3 direction = safeNormalize(mix(reflect(-toEye, normal), normal, towardsNormal), normal);
  return reflectedLight(normal, direction, roughness, ambient);
}

// What the environment sends to the eye, and the share of the light from behind that gets through.
// `ambient` is what a white surface would send.
vec3 imageBasedLighting(PbrMaterial s, vec3 toEye, vec3 ambient, out vec3 transmitted) {
  float nv = clampedCosine(s.normal, toEye);
  float specularAlbedo = directionalAlbedo(SPECULAR_ALBEDO, s.roughness, nv);
  float fresnelAlbedo = min(directionalAlbedo(FRESNEL_ALBEDO, s.roughness, nv), specularAlbedo);
  mat2x3 scattered = multipleScattering(s.f0, s.f90, specularAlbedo, fresnelAlbedo) * (1.0 - s.metallic);
  vec3 diffuse = s.colour * (1.0 - s.metallic - maxComponent(scattered[0] + scattered[1]));
  if (s.metallic > 0.0) {
    scattered += multipleScattering(min(s.colour, 1.0), 1.0, specularAlbedo, fresnelAlbedo) * s.metallic;
  }

  vec3 sum = scattered[0] * specularRadiance(s.normal, s.roughness, toEye, ambient)
      + (scattered[1] + diffuse * (1.0 - s.transmission)) * ambient;
  transmitted = vec3(0);
  if (EXTENDED) {
    float sheenAlbedo = directionalAlbedo(SHEEN_ALBEDO, s.sheenRoughness, nv);
    float sheenScaling = 1.0 - maxComponent(s.sheen) * sheenAlbedo;
    float coatNv = clampedCosine(s.coatNormal, toEye);
    float coat = s.coat * mix(
        directionalAlbedo(FRESNEL_ALBEDO, s.coatRoughness, coatNv),
        directionalAlbedo(SPECULAR_ALBEDO, s.coatRoughness, coatNv), 0.04);
    sum = sum * sheenScaling + s.sheen * sheenAlbedo * ambient;
    if (coat > 0.0) sum = mix(sum, specularRadiance(s.coatNormal, s.coatRoughness, toEye, ambient), coat);
    transmitted = diffuse * s.transmission * sheenScaling * (1.0 - coat);
  }
  return sum * s.occlusion;
}
