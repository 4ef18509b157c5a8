// Denoising, one level of the filter: averages three by three pixels that lie on one surface, and that differ by no
// more than their noise explains. The weights are symmetric, so that bright samples are spread and not lost.
#extension GL_EXT_control_flow_attributes : require
#include "denoising.glsl"

// In standard errors, for direct and for indirect light.
const vec2 TOLERANCE = vec2(2.0, 6.0);

void main() {
  ivec2 centre = ivec2(gl_GlobalInvocationID.xy);
  if (centre.x >= size.x) return;
  uint pixel = centre.y * size.x + centre.x;
  DenoiserGuide here = guides.at[pixel];
  uvec4 own = source.at[pixel];
  if (here.normal == 0) {
    target.at[pixel] = own;
    return;
  }
  vec3 normal = normalize(unpackSnorm4x8(here.normal).xyz);

  mat2x4 taps[9];
  float weights[9];
  vec2 variance = vec2(0);
  float surfaceWeight = 0.0;
  [[unroll]] for (int i = 0; i < 9; i++) {
    ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
    ivec2 place = clamp(centre + offset * int(spacing), ivec2(0), ivec2(size) - 1);
    DenoiserGuide there = guides.at[place.y * size.x + place.x];
    uvec4 signal = source.at[place.y * size.x + place.x];
    vec3 apart = there.position - here.position;
    vec3 otherNormal = unpackSnorm4x8(there.normal).xyz;
    otherNormal /= max(length(otherNormal), 1e-6);
    float offPlane = abs(dot(apart, normal + otherNormal)) / (2.0 * length(apart) + 1e-20);
    float weight = exp2(-abs(offset.x) - abs(offset.y) - 48.0 * (1.0 - dot(normal, otherNormal)) - 32.0 * offPlane * offPlane);
    taps[i] = mat2x4(unpackColour(signal.xy), unpackColour(signal.zw));
    weights[i] = weight;
    variance += weight * vec2(taps[i][0].w * taps[i][0].w, taps[i][1].w * taps[i][1].w);
    surfaceWeight += weight;
  }
  variance /= surfaceWeight;

  mat2x4 sum = mat2x4(0);
  vec2 total = vec2(0);
  [[unroll]] for (int i = 0; i < 9; i++) {
    [[unroll]] for (int part = 0; part < 2; part++) {
      vec4 tap = taps[i][part];
      vec4 middle = taps[4][part];
      float noise = sqrt(variance[part] + 0.5 * (tap.w * tap.w + middle.w * middle.w));
      float difference = luminance(abs(tap.rgb - middle.rgb)) / (TOLERANCE[part] * noise + 1e-7);
      float weight = weights[i] * exp(-difference * (1.0 + difference));
      sum[part] += vec4(weight * tap.rgb, weight * weight * tap.w * tap.w);
      total[part] += weight;
    }
  }
  target.at[pixel] = uvec4(packClamped(vec4(sum[0].rgb, sqrt(sum[0].w)) / total.x),
      packClamped(vec4(sum[1].rgb, sqrt(sum[1].w)) / total.y));
}
