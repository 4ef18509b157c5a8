// Horizon-based SSAO, in four directions. The texels of each 4 x 4 block use different ones, and the blur
// averages them.
#include "ssao-step.glsl"

// How far it looks, as a share of the picture's height. So it suits a scene of any scale.
const float RADIUS = 0.05;
const int STEPS = 4;
// A horizon this low is a curved surface's own facets, or rounding.
const float ANGLE_BIAS = 0.15;

// X goes right, Y down, and Z is the view depth.
vec3 positionOf(ivec2 texel) {
  bool inside = texel == clamp(texel, ivec2(0), ssaoSize() - 1);
  float viewDepth = uintBitsToFloat(from.at[ssaoIndex(texel)]);
  viewDepth = inside ? viewDepth : FAR_AWAY;
  return vec3((2.0 * texel + 0.5 - 0.5 * frame.size) * (viewHeightAt(viewDepth) / frame.size.y), viewDepth);
}

// Towards the nearer neighbour, since the other may be across an edge.
vec3 slope(vec3 here, ivec2 texel, ivec2 axis) {
  vec3 after = positionOf(texel + axis) - here, before = here - positionOf(texel - axis);
  return normalize(abs(after.z) < abs(before.z) ? after : before);
}

float occlusionAt(ivec2 texel, vec3 here) {
  vec3 normal = normalize(cross(slope(here, texel, ivec2(0, 1)), slope(here, texel, ivec2(1, 0))));
  float radius = 1.5 * RADIUS * viewHeightAt(here.z);
  int rotation = texel.x % 4 * 4 + (texel.x + texel.y) % 4;
  float angle = rotation / 16.0 * 1.5707963;
  vec2 direction = vec2(cos(angle), sin(angle));
  float sum = 0.0;
  for (int i = 0; i < 4; i++) {
    float start = fract((rotation * 7 + i * 4 + 0.5) / 16.0);
    float horizon = 0.0;
    for (int j = 0; j < STEPS; j++) {
      float along = (j + start) / STEPS;
      vec3 to = positionOf(texel + roundToInt(direction * (1.0 + along * along * RADIUS * ssaoSize().y))) - here;
      float far = length(to);
      float rise =
          (dot(to, normal) / far - ANGLE_BIAS) / (1.0 - ANGLE_BIAS) * clamp(2.0 - 2.0 * far / radius, 0.0, 1.0);
      if (rise > horizon) horizon = rise;
    }
    sum += horizon;
    direction = vec2(-direction.y, direction.x);
  }
  return min(sum / 4.0, 1.0);
}

void main() {
  ivec2 texel = threadPixel();
  if (isOutside(texel, ssaoSize())) return;
  vec3 here = positionOf(texel);
  to.at[ssaoIndex(texel)] = packOcclusion(here.z, here.z < FAR_AWAY ? occlusionAt(texel, here) : 0.0);
}
