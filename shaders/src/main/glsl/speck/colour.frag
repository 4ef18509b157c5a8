#include "merge.glsl"

layout(location = 0) out vec4 result;

void main() {
  uvec2 colour = takeHit().y == 0 ? uvec2(0) : speck.colours.at[sampleIndex()];
  result = vec4(unpackHalf2x16(colour.x), unpackHalf2x16(colour.y));
}
