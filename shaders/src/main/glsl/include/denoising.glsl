// The denoiser's steps share this. It is an edge-avoiding a-trous wavelet filter that is guided by variance, as in
// SVGF (Schied and others, 2017) but with no history. Light is divided by albedo, so textures stay sharp.
#include "workgroup.glsl"
#include "colour.glsl"
#include "path-sums.glsl"

// A pixel's surface. The normal is 0 if there is none.
struct DenoiserGuide {
  vec3 position;
  uint normal;
};

ARRAY(Guides, DenoiserGuide);
// Direct and then indirect light as half floats, each with the standard error of its luminance.
ARRAY(Signals, uvec4);

layout(push_constant) uniform DenoiseConstants {
  Pixels sums;
  Guides guides;
  Signals source;
  Signals target;
  Pairs colours;
  Floats depths;
  uvec2 size;
  uint samples;
  // In pixels, between the filter's taps.
  uint spacing;
};

uvec2 packClamped(vec4 value) {
  return packColour(min(value, MAX_HALF));
}

vec3 albedoAt(uint pixel) {
  return sums.at[pixel].albedo / samples + 0.01;
}
