// The hidden share of the surroundings, as alpha.
#include "ssao.glsl"
#include "pixel.glsl"

layout(location = 0) out vec4 result;

void main() {
  result = vec4(0, 0, 0, blurred.at[pixelIndex(ivec2(pixelWithin(uvec2(frame.size))))]);
}
