// The hardware writes an item and a triangle to four half floats, since only those are sure to be multisampled.
// Each half holds 14 bits, above the denormals, which a device may flush.
#include "colour.glsl"

const uint LEAST_HALVES = 0x04000400;

vec4 idsToColour(uvec2 ids) {
  uvec2 halves = (ids & 0x3fff | ids >> 14 << 16) + LEAST_HALVES;
  return unpackColour(halves);
}

uvec2 colourToIds(vec4 colour) {
  uvec2 halves = packColour(colour) - LEAST_HALVES;
  return halves & 0x3fff | halves >> 16 << 14;
}
