#include "visibility-resolve.glsl"

layout(location = 0) out vec4 result;

void main() {
  uvec2 colour = resolveDepth().y == 0 ? uvec2(0) : raster.colours.at[sampleIndex()];
  result = vec4(unpackHalf2x16(colour.x), unpackHalf2x16(colour.y));
}
