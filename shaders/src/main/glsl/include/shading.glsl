// Surface shading, shared by the fragment shader and the visibility buffer's compute shader.
#include "material.glsl"
#include "screen.glsl"
#include "pbr-material.glsl"
#include "lighting.glsl"
#include "brdf.glsl"
#include "clustered-lighting.glsl"
#include "shadow-cascades.glsl"

layout(constant_id = 8) const bool SHADOWED = false;
layout(constant_id = 9) const bool PUNCTUAL_LIGHTS = false;
// Alpha is to hold the share of the light that is ambient, for SSAO to take from.
layout(constant_id = 10) const bool AMBIENT_IN_ALPHA = false;
// The environment shows where nothing is drawn.
layout(constant_id = 11) const bool SKY_BACKGROUND = false;

// A copy of the opaque scene, with mipmaps for roughness.
layout(set = 1, binding = 5) uniform sampler2D transmissionSource;

const float MAX_HALF = 65000.0;

// Thin-walled transmission blurs what is behind it and does not refract. The background is composited later, so
// it is let through by alpha.
vec4 screenSpaceTransmission(PbrMaterial s, vec3 toEye, vec3 transmitted) {
  float blur = s.roughness * MATERIAL.transmissionBlur;
  float level = log2(max(0.35 * blur * blur * frame.size.y, 1.0));
  vec2 uv = fragCoord.xy / frame.size;
  vec2 spread = (exp2(level) - 1.0) * 0.5 / frame.size;
  vec4 seen = vec4(0);
  for (int i = 0; i < 4; i++) {
    seen += 0.25 * textureLod(transmissionSource, uv + spread * vec2(i % 2 * 2 - 1, i / 2 * 2 - 1), level);
  }
  float clear = SKY_BACKGROUND ? 0.0 : min(transmitted.r, min(transmitted.g, transmitted.b));
  vec3 beyond = prefilteredEnvironment(-toEye, max(0.5 * blur, 0.01), vec3(0));
  return vec4(transmitted * seen.rgb + (transmitted - clear) * (1.0 - seen.a) * beyond, 1.0 - clear * (1.0 - seen.a));
}

vec4 shadeLit(vec3 colour) {
  // Reconstructing the position costs less than interpolating it.
  vec3 point = positionFromDepth(fragCoord.xy, fragCoord.z);
  vec3 toEye = isOrthographic() ? -frame.forward : -normalize(point);
  vec3 vertexNormal = interpolatedNormal();
  PbrMaterial s = evaluateMaterial(point, vertexNormal, colour);

  vec3 transmitted;
  vec3 ambient = imageBasedLighting(s, toEye, transmitted);
  vec3 sun = light.sunlight * evaluateBrdf(s, toEye, light.toSun);
  if (SHADOWED && maxComponent(sun) > 0.0) sun *= sunVisibility(point, vertexNormal);
  vec3 sum = ambient + sun + s.emissive * light.exposure * (1.0 - clearcoatFresnel(s, toEye));
  if (PUNCTUAL_LIGHTS) sum += clusteredLighting(s, point, toEye);

  if (AMBIENT_IN_ALPHA) return vec4(sum, dot(ambient, vec3(1)) / max(dot(sum, vec3(1)), 1e-9));
  return vec4(sum, 0) + (EXTENDED && s.transmission > 0.0
      ? screenSpaceTransmission(s, toEye, transmitted) : vec4(0, 0, 0, 1));
}

vec4 shadeSurface(vec4 base) {
  vec4 colour = vec4(LIT ? base.rgb * light.exposure : base.rgb, AMBIENT_IN_ALPHA ? 0 : 1);
  if (LIT && PRIMITIVE.unlit == 0) colour = min(shadeLit(base.rgb), MAX_HALF);
  return colour;
}
