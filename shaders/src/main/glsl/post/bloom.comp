// One step down bloom's pyramid, or back up it.
#include "per-pixel.glsl"
#include "hdr.glsl"
#include "bloom.glsl"

layout(push_constant, scalar) uniform BloomConstants {
  BloomLevel from;
  BloomLevel to;
  // Down from the picture itself, whose bright parts are taken.
  uint first;
  // On the way up: how much of `to` is kept, and how much of `from` is added.
  vec2 weights;
};

// A lone highlight could be thousands of times as bright as white, and would flicker.
const float MAX_BRIGHTNESS = 12.0;

vec3 brightPart(vec3 colour) {
  return min(colour, MAX_BRIGHTNESS) * smoothstep(1.0, 2.0, maxComponent(colour));
}

void main() {
  ivec2 texel = threadPixel();
  if (isOutside(texel, to.size)) return;
  vec3 sum = vec3(0);
  if (weights.y > 0.0) {
    sum = weights.x * bloomTexel(to, texel) + weights.y * upsampleBloom(from, texel);
  } else {
    for (int i = 0; i < 16; i++) {
      ivec2 offset = ivec2(i % 4, i / 4);
      vec2 tent = 4.0 - 2.0 * abs(offset - 1.5);
      vec3 colour = bloomTexel(from, 2 * texel + offset - 1);
      sum += tent.x * tent.y / 64.0 * (first != 0 ? brightPart(colour) : colour);
    }
  }
  to.texels.at[texel.y * to.size.x + texel.x] = packColour(vec4(sum, 0));
}
