// Surface shading, shared by the fragment shader and the visibility buffer's compute shader.
#include "material.glsl"
#include "screen.glsl"
#include "pbr-material.glsl"
#include "lighting.glsl"
#include "brdf.glsl"
#include "clustered-lighting.glsl"
#include "shadow-cascades.glsl"
#include "debug-views.glsl"
#include "baked-light.glsl"

// A bake stands in for the environment, and for the lamps that it holds.
layout(constant_id = 7) const bool BAKED = false;

// A copy of the opaque scene, with mipmaps for roughness.
layout(set = 1, binding = 5) uniform sampler2D transmissionSource;

// Thin-walled transmission blurs what is behind it and does not refract. The background is composited later, so
// it is let through by alpha.
vec4 screenSpaceTransmission(PbrMaterial s, vec3 toEye, vec3 transmitted) {
  float blur = s.roughness * MATERIAL.transmissionBlur;
  float level = log2(max(0.35 * blur * blur * frame.size.y, 1.0));
  vec2 uv = fragCoord / frame.size;
  vec2 spread = (exp2(level) - 1.0) * 0.5 / frame.size;
  vec4 seen = vec4(0);
  for (int i = 0; i < 4; i++) {
    seen += 0.25 * textureLod(transmissionSource, uv + spread * vec2(i % 2 * 2 - 1, i / 2 * 2 - 1), level);
  }
  float clear = light.skyBackground != 0 ? 0.0 : minComponent(transmitted);
  vec3 beyond = prefilteredEnvironment(-toEye, max(0.5 * blur, 0.01), vec3(0));
  return vec4(transmitted * seen.rgb + (transmitted - clear) * (1.0 - seen.a) * beyond, 1.0 - clear * (1.0 - seen.a));
}

vec3 reflectedLight(vec3 normal, vec3 direction, float roughness, vec3 ambient) {
  if (BAKED) return bakedReflection(position + frame.eye, normal, direction, roughness, ambient);
  return prefilteredEnvironment(direction, roughness, ambient);
}

// A lightmap has only the front of a surface, and has its ambient occlusion already.
vec3 bakedLighting(PbrMaterial s, vec3 toEye, float ambientOcclusion, out vec3 transmitted, out float sunShare) {
  uint place = isFront() ? lightmapPlaceOf(NODE) : NO_LIGHTMAP;
  BakedSample baked = place == NO_LIGHTMAP ? sampleProbes(position + frame.eye, s.normal)
      : sampleLightmap(vec2(place & 0xffff, place >> 16) + lightmapUv);
  sunShare = light.shadows.count > 0 ? 1.0 : baked.sun;
  vec3 ambient = imageBasedLighting(s, toEye, baked.ambient, transmitted);
  // Lamps in different directions are stored as their mean direction, whose highlight must be widened to match.
  return ambient * (place == NO_LIGHTMAP ? ambientOcclusion : 1.0)
      + baked.direct * evaluateBrdf(withWiderLobes(s, 1.0 - baked.focus), toEye, baked.toLight);
}

vec4 shadeLit(PbrMaterial s, vec3 vertexNormal, float ambientOcclusion) {
  vec3 toEye = isOrthographic() ? -frame.forward : -normalize(position);
  vec3 transmitted;
  float sunShare = 1.0;
  vec3 ambient = BAKED ? bakedLighting(s, toEye, ambientOcclusion, transmitted, sunShare)
      : imageBasedLighting(s, toEye, diffuseIrradiance(s.normal), transmitted) * ambientOcclusion;
  vec3 sun = sunShare * light.sunlight * evaluateBrdf(s, toEye, light.toSun);
  if (light.shadows.count > 0 && maxComponent(sun) > 0.0) sun *= sunVisibility(position, vertexNormal);
  vec3 sum = ambient + sun + s.emissive * light.exposure * (1.0 - clearcoatFresnel(s, toEye));
  if (light.punctual.words > 0) sum += clusteredLighting(s, position, vertexNormal, toEye);

  return vec4(sum, 0) + (FORWARD && EXTENDED && s.transmission > 0.0
      ? screenSpaceTransmission(s, toEye, transmitted) : vec4(0, 0, 0, 1));
}

vec4 shadeSurface(vec4 base, float ambientOcclusion) {
  if (!LIT) return vec4(base.rgb, 1);
  vec3 vertexNormal = interpolatedNormal();
  PbrMaterial s = evaluateMaterial(position, vertexNormal, base.rgb);
  if (light.debugView != NO_DEBUG_VIEW) return vec4(debugColour(vertexNormal, s.normal), 1);
  vec4 colour = vec4(base.rgb * light.exposure, 1);
  if (PRIMITIVE.unlit == 0) colour = min(shadeLit(s, vertexNormal, ambientOcclusion), MAX_HALF);
  if (light.fogDensity > 0.0) colour = fogged(colour, length(position));
  return colour;
}
