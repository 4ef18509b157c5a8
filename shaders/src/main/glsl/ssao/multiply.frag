// SSAO's first blended draw, which multiplies the ambient share in alpha by the occlusion.
#include "ssao.glsl"
#include "pixel.glsl"

layout(location = 0) out vec4 result;

void main() {
  result = vec4(0, 0, 0, blurred.at[pixelIndex(ivec2(pixelWithin(uvec2(frame.size))))]);
}
