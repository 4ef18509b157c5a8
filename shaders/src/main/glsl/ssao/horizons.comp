// Horizon-based SSAO, in four directions. The pixels of each 4 x 4 block use different ones, and the blur
// averages them.
#include "compute.glsl"
#include "ssao.glsl"

layout(set = 1, binding = 1) uniform texture2D depths;

// How far it looks, as a share of the picture's height. So it suits a scene of any scale.
const float RADIUS = 0.05;
const int DIRECTIONS = 4;
const int STEPS = 4;
// A horizon this low is a curved surface's own facets, or rounding.
const float ANGLE_BIAS = 0.15;

// Where nothing is drawn, and past the edge, lies something very far away.
vec3 positionOf(ivec2 pixel) {
  ivec2 inside = clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
  return positionFromDepth(vec2(pixel) + 0.5, inside == pixel ? max(texelFetch(depths, inside, 0).r, 1e-12) : 1e-12);
}

// Towards the nearer neighbour, since the other may be across an edge.
vec3 slope(vec3 here, ivec2 pixel, ivec2 axis) {
  vec3 after = positionOf(pixel + axis) - here, before = here - positionOf(pixel - axis);
  return dot(after, after) < dot(before, before) ? after : before;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (pixel.x >= frame.size.x) return;
  float depth = texelFetch(depths, pixel, 0).r;
  if (depth == 0.0) {
    raw.at[pixelIndex(pixel)] = vec2(0);
    return;
  }

  float radiusPixels = RADIUS * frame.size.y;
  vec3 here = positionFromDepth(pixel + 0.5, depth);
  vec3 normal = normalize(cross(slope(here, pixel, ivec2(0, 1)), slope(here, pixel, ivec2(1, 0))));
  float radius = 1.5 * distance(here, positionFromDepth(pixel + 0.5 + vec2(radiusPixels, 0), depth));
  int rotation = pixel.x % 4 * 4 + (pixel.x + pixel.y) % 4;
  float sum = 0.0;
  for (int i = 0; i < DIRECTIONS; i++) {
    float angle = (i + rotation / 16.0) * 6.2831853 / DIRECTIONS;
    float start = fract((rotation * 7 + i * 4 + 0.5) / 16.0);
    float horizon = 0.0;
    for (int j = 0; j < STEPS; j++) {
      float along = (j + start) / STEPS;
      vec3 to =
          positionOf(pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.5 + along * along * radiusPixels)))) - here;
      float far = length(to);
      float rise =
          (dot(to, normal) / far - ANGLE_BIAS) / (1.0 - ANGLE_BIAS) * clamp(2.0 - 2.0 * far / radius, 0.0, 1.0);
      if (rise > horizon) horizon = rise;
    }
    sum += horizon / DIRECTIONS;
  }
  raw.at[pixelIndex(pixel)] = vec2(sum, dot(here, frame.forward));
}
