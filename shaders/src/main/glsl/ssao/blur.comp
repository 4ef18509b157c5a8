// SSAO's depth-aware (bilateral) blur, over 4 x 4 pixels.
#include "compute.glsl"
#include "ssao.glsl"

const float STRENGTH = 1.6;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), last = ivec2(frame.size) - 1;
  if (pixel.x > last.x) return;
  float depth = raw.at[pixelIndex(pixel)].y;
  vec2 sum = vec2(0, 1e-6);
  if (depth != 0.0) {
    for (int i = 0; i < 16; i++) {
      vec2 other = raw.at[pixelIndex(clamp(pixel + ivec2(i % 4, i / 4) - 2, ivec2(0), last))];
      sum += vec2(other.x, 1) * clamp(2.0 - 60.0 * abs(other.y / depth - 1.0), 0.0, 1.0);
    }
  }
  blurred.at[pixelIndex(pixel)] = 1.0 - pow(max(1.0 - sum.x / sum.y, 1e-6), STRENGTH);
}
