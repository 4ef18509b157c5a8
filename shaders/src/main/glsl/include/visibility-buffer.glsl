// The visibility buffer has one 64-bit word for each sample, so that one atomic maximum keeps the nearest
// triangle, and of two at one depth the later. From the top it holds 28 bits of depth, the item's index in the
// queue, and the triangle. Zero is empty.
#include "draw-queue.glsl"

layout(push_constant) uniform RasterConstants {
  mat4 toClip;
  RasterQueues queue;
  Pairs visibility;
  // Their count, and then the bands of large triangles.
  Pairs bands;
  Pairs colours;
  Uints vertices;
  Uints indices;
  uvec2 size;
  uint vertexWords;
  uint triangleBits;
} raster;

// A depth from 0 to 1 has two leading zeros, and gives up its last two bits.
uvec2 packVisibility(float depth, uint item, uint triangle) {
  return uvec2(item << raster.triangleBits | triangle,
      floatBitsToUint(depth) >> 2 << 4 | item >> 32 - raster.triangleBits);
}

float unpackDepth(uvec2 visible) {
  return uintBitsToFloat(visible.y >> 4 << 2);
}

uint unpackItem(uvec2 visible) {
  return (visible.y & 15) << 32 - raster.triangleBits | visible.x >> raster.triangleBits;
}

uint unpackTriangle(uvec2 visible) {
  return visible.x & (1 << raster.triangleBits) - 1;
}

// Where the words of a triangle's vertices start.
uvec3 vertexOffsets(LodEntry lod, uint triangle) {
  uint first = lod.firstIndex + 3 * triangle;
  uvec3 corners = uvec3(raster.indices.at[first], raster.indices.at[first + 1], raster.indices.at[first + 2]);
  return (corners + lod.firstVertex) * raster.vertexWords;
}

vec3 positionAt(uint word) {
  return uintBitsToFloat(uvec3(raster.vertices.at[word], raster.vertices.at[word + 1], raster.vertices.at[word + 2]));
}

mat4 toClipOf(DrawInstance instance) {
  return raster.toClip * transpose(mat4(instance.x, instance.y, instance.z, vec4(0, 0, 0, 1)));
}

// The pixel, snapped as a rasteriser snaps it, then the depth and 1 / w.
vec4 project(mat4 toClip, vec3 point) {
  vec4 clip = toClip * vec4(point, 1);
  float scale = 1.0 / clip.w;
  return vec4(roundEven((clip.xy * scale + 1.0) * (128.0 * raster.size)) / 256.0, clip.z * scale, scale);
}

// Edge functions: twice the areas that a point cuts a triangle into. Two triangles get exactly opposite numbers
// for the edge that they share, so rasterisation is watertight.
vec3 edgeFunctions(vec2 point, vec2 a, vec2 b, vec2 c) {
  vec3 x = vec3(a.x, b.x, c.x) - point.x;
  vec3 y = vec3(a.y, b.y, c.y) - point.y;
  precise vec3 areas = x.yzx * y.zxy - x.zxy * y.yzx;
  return areas;
}
