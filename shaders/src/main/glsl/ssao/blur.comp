// SSAO's depth-aware (bilateral) blur, over 4 x 4 texels.
#include "ssao-step.glsl"

const float STRENGTH = 1.6;

void main() {
  ivec2 texel = threadPixel();
  if (isOutside(texel, ssaoSize())) return;
  float viewDepth = uintBitsToFloat(from.at[ssaoIndex(texel)]);
  vec2 sum = vec2(0, 1e-6);
  if (viewDepth < 0.5 * FAR_AWAY) {
    float viewHeight = viewHeightAt(viewDepth);
    for (int i = 0; i < 16; i++) {
      uint other = from.at[ssaoIndex(texel + ivec2(i % 4, i / 4) - 2)];
      sum += vec2(occlusionIn(other), 1) * depthWeight(other, viewDepth, viewHeight);
    }
  }
  to.at[ssaoIndex(texel)] = packOcclusion(viewDepth, 1.0 - pow(max(1.0 - sum.x / sum.y, 1e-6), STRENGTH));
}
