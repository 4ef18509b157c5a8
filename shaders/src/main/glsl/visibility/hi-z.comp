// One level of the Hi-Z pyramid: the farthest of 2 x 2 texels of the level before, or of the view's pixels.
#include "per-pixel.glsl"
#include "view.glsl"

layout(push_constant) uniform HiZConstants {
  // Null for the first level.
  Uints from;
  Uints to;
  uvec2 fromSize;
};

void main() {
  uvec2 size = (fromSize + 1) / 2;
  ivec2 texel = threadPixel();
  if (isOutside(texel, size)) return;
  float farthest = 1.0;
  for (int i = 0; i < 4; i++) {
    ivec2 at = min(2 * texel + ivec2(i % 2, i / 2), ivec2(fromSize) - 1);
    if (!IS_NULL(from)) {
      farthest = min(farthest, uintBitsToFloat(from.at[at.y * fromSize.x + at.x]));
    } else {
      for (uint j = 0; j < view.target.samples; j++) farthest = min(farthest, depthAt(firstSampleOf(at) + j));
    }
  }
  to.at[texel.y * size.x + texel.x] = floatBitsToUint(farthest);
}
