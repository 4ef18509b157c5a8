// The light that leaves a fragment, or a sample of a speck.
#include "material.glsl"
#include "screen.glsl"
#include "substance.glsl"
#include "light.glsl"
#include "brdf.glsl"
#include "lamps.glsl"
#include "shadow.glsl"

layout(constant_id = 8) const bool SHADOWED = false;
layout(constant_id = 9) const bool LAMPS = false;
// Alpha is to hold the share of the light that is ambient, for the occlusion pass to take from.
layout(constant_id = 10) const bool AMBIENT_IN_ALPHA = false;
// The environment shows where nothing is drawn.
layout(constant_id = 11) const bool SURROUNDED = false;

// All that is opaque, and ever more blurred in its mipmaps.
layout(set = 1, binding = 5) uniform sampler2D behind;

const float LARGEST_HALF = 65000.0;

// A thin wall blurs what is behind it and does not bend it. Where that is a backdrop, which comes in
// later, the glass lets it through by its alpha.
vec4 throughGlass(Substance s, vec3 toEye, vec3 passed) {
  float blur = s.roughness * DETAILS.refraction;
  float level = log2(max(0.35 * blur * blur * frame.size.y, 1.0));
  vec2 uv = fragment.xy / frame.size;
  vec2 spread = (exp2(level) - 1.0) * 0.5 / frame.size;
  vec4 seen = vec4(0);
  for (int i = 0; i < 4; i++) {
    seen += 0.25 * textureLod(behind, uv + spread * vec2(i % 2 * 2 - 1, i / 2 * 2 - 1), level);
  }
  float clear = SURROUNDED ? 0.0 : min(passed.r, min(passed.g, passed.b));
  vec3 beyond = blurred(-toEye, max(0.5 * blur, 0.01), vec3(0));
  return vec4(passed * seen.rgb + (passed - clear) * (1.0 - seen.a) * beyond, 1.0 - clear * (1.0 - seen.a));
}

vec4 lit(vec3 colour) {
  // Working the place out costs less than passing it on from every vertex.
  vec3 place = placeAt(fragment.xy, fragment.z);
  vec3 toEye = isOrthographic() ? -frame.forward : -normalize(place);
  vec3 outward = smoothNormal();
  Substance s = substanceAt(place, outward, colour);

  vec3 passed;
  vec3 ambient = underEnvironment(s, toEye, passed);
  vec3 sun = light.sunlight * underLight(s, toEye, light.toSun);
  if (SHADOWED && most(sun) > 0.0) sun *= sunshineAt(place, outward);
  vec3 sum = ambient + sun + s.emissive * light.exposure * (1.0 - coatShare(s, toEye));
  if (LAMPS) sum += underLamps(s, place, toEye);

  if (AMBIENT_IN_ALPHA) return vec4(sum, dot(ambient, vec3(1)) / max(dot(sum, vec3(1)), 1e-9));
  return vec4(sum, 0) + (LAYERED && s.transmission > 0.0 ? throughGlass(s, toEye, passed) : vec4(0, 0, 0, 1));
}

vec4 shaded(vec4 base) {
  vec4 colour = vec4(LIT ? base.rgb * light.exposure : base.rgb, AMBIENT_IN_ALPHA ? 0 : 1);
  if (LIT && PART.unlit == 0) colour = min(lit(base.rgb), LARGEST_HALF);
  return colour;
}
