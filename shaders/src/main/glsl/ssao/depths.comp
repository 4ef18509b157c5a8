// SSAO's first step: the view depth of each texel, as a float.
#include "ssao-step.glsl"
#include "view.glsl"

void main() {
  ivec2 texel = threadPixel();
  if (isOutside(texel, ssaoSize())) return;
  float depth = depthAt(firstSampleOf(2 * texel));
  float viewDepth = dot(positionFromDepth(0.5 * frame.size, depth), frame.forward);
  to.at[ssaoIndex(texel)] = floatBitsToUint(depth > 0.0 ? viewDepth : FAR_AWAY);
}
