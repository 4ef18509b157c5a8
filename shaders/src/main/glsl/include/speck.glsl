// What the steps that draw specks share. A hit is one 64-bit word for each sample, so that one atomic
// maximum keeps the nearest triangle, and of two at one depth the later: from the top, 28 bits of
// depth, the place in the queue, and the triangle. Zero is no hit.
#include "drawn.glsl"

layout(push_constant) uniform SpeckStep {
  mat4 toClip;
  SpeckLists list;
  Pairs hits;
  // Their count, and then the bands of large triangles.
  Pairs bands;
  Pairs colours;
  Uints vertices;
  Uints indices;
  uvec2 size;
  uint vertexWords;
  uint triangleBits;
} speck;

// A depth from 0 to 1 has two leading zeros, and gives up its last two bits.
uvec2 hitOf(float depth, uint item, uint triangle) {
  return uvec2(item << speck.triangleBits | triangle, floatBitsToUint(depth) >> 2 << 4 | item >> 32 - speck.triangleBits);
}

float depthOf(uvec2 hit) {
  return uintBitsToFloat(hit.y >> 4 << 2);
}

uint itemOf(uvec2 hit) {
  return (hit.y & 15) << 32 - speck.triangleBits | hit.x >> speck.triangleBits;
}

uint indexOf(uvec2 hit) {
  return hit.x & (1 << speck.triangleBits) - 1;
}

// Where the words of a triangle's vertices start.
uvec3 cornersOf(LevelEntry level, uint triangle) {
  uint first = level.firstIndex + 3 * triangle;
  uvec3 corners = uvec3(speck.indices.at[first], speck.indices.at[first + 1], speck.indices.at[first + 2]);
  return (corners + level.firstVertex) * speck.vertexWords;
}

vec3 positionAt(uint word) {
  return uintBitsToFloat(uvec3(speck.vertices.at[word], speck.vertices.at[word + 1], speck.vertices.at[word + 2]));
}

mat4 toClipOf(Drawn drawn) {
  return speck.toClip * transpose(mat4(drawn.x, drawn.y, drawn.z, vec4(0, 0, 0, 1)));
}

// The pixel, snapped as a rasteriser snaps it, then the depth and 1 / w.
vec4 project(mat4 toClip, vec3 point) {
  vec4 clip = toClip * vec4(point, 1);
  float scale = 1.0 / clip.w;
  return vec4(roundEven((clip.xy * scale + 1.0) * (128.0 * speck.size)) / 256.0, clip.z * scale, scale);
}

// Twice the areas that a point cuts a triangle into. Two triangles get exactly opposite numbers for
// the edge that they share, so no sample slips between them.
vec3 areasAt(vec2 point, vec2 a, vec2 b, vec2 c) {
  vec3 x = vec3(a.x, b.x, c.x) - point.x;
  vec3 y = vec3(a.y, b.y, c.y) - point.y;
  precise vec3 areas = x.yzx * y.zxy - x.zxy * y.yzx;
  return areas;
}
