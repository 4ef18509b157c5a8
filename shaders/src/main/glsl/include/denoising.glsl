// The denoiser's steps share this. It is an edge-avoiding a-trous wavelet filter that is guided by variance, as in
// SVGF (Schied and others, 2017) but with no history. Light is divided by albedo, so textures stay sharp.
#include "workgroup.glsl"
#include "path-sums.glsl"

// A pixel's surface. The normal is 0 if there is none.
struct DenoiserGuide {
  vec3 position;
  uint normal;
};

ARRAY(Guides, DenoiserGuide);
// Direct and then indirect light as half floats, each with the standard error of its luminance.
ARRAY(Signals, uvec4);
ARRAY(Depths, float);

layout(push_constant) uniform DenoiseConstants {
  Pixels sums;
  Guides guides;
  Signals source;
  Signals target;
  Pairs colours;
  Depths depths;
  uvec2 size;
  uint samples;
  // In pixels, between the filter's taps.
  uint spacing;
};

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float MAX_HALF = 65000.0;

uvec2 packHalves(vec4 value) {
  value = min(value, MAX_HALF);
  return uvec2(packHalf2x16(value.xy), packHalf2x16(value.zw));
}

vec4 unpackHalves(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

vec3 albedoAt(uint pixel) {
  return sums.at[pixel].albedo / samples + 0.01;
}
