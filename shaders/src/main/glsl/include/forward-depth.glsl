// The forward pass's depth test against the opaque surfaces, which are in the visibility buffer and in no
// attachment.
#include "view.glsl"

// A bit for each of this pixel's samples that the fragment is not behind. What lies on a surface passes, though
// another rasteriser drew that.
int unhiddenSamples() {
  vec2 slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
  float depth = gl_FragCoord.z * (1.0 + 2e-6) + (abs(slope.x) + abs(slope.y)) / 64.0;
  // A picture with an odd side has helper invocations past its edge.
  uint first = firstSampleOf(min(ivec2(gl_FragCoord.xy), ivec2(view.target.size) - 1));
  int unhidden = 0;
  for (uint i = 0; i < view.target.samples; i++) {
    if (max(depth + dot(slope, sampleOffset(i, view.target.samples) - 0.5), 0.0) >= depthAt(first + i)) unhidden |= 1 << i;
  }
  return unhidden;
}
