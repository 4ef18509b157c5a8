// The hardware writes an item and a triangle to four half floats, since only those are sure to be multisampled.
// Each half holds 14 bits, above the denormals, which a device may flush.
const uint LEAST_HALVES = 0x04000400;

vec4 idsToColour(uvec2 ids) {
  uvec2 halves = (ids & 0x3fff | ids >> 14 << 16) + LEAST_HALVES;
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

uvec2 colourToIds(vec4 colour) {
  uvec2 halves = uvec2(packHalf2x16(colour.rg), packHalf2x16(colour.ba)) - LEAST_HALVES;
  return halves & 0x3fff | halves >> 16 << 14;
}
