// The compute rasteriser, for triangles that need no clipping.
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#define COMPUTE_SHADING
#include "visibility-buffer.glsl"
#include "material.glsl"
#include "barycentrics.glsl"
#include "dispatch.glsl"

layout(constant_id = 8) const bool MULTISAMPLED = false;
// Both sides are drawn with a slope-scaled bias, and a sample holds only a 32-bit depth.
layout(constant_id = 9) const bool SHADOW = false;

const uint SAMPLES = MULTISAMPLED ? 4 : 1;

// A large triangle is cut into bands of so many rows. A band is two words: the item with the band's number in
// its top bits, and the triangle.
const int BAND_ROWS = 32;
const uint BAND_SHIFT = 24;

layout(buffer_reference, buffer_reference_align = 8) buffer Words { uint64_t at[]; };

// Projected corners, and the first and last pixel that may have a sample inside them.
struct Triangle {
  vec3 a;
  vec3 b;
  vec3 c;
  float area;
  ivec2 low;
  ivec2 high;
  bool masked;
};

Triangle triangleOf(mat4 toClip, LodEntry lod, uint index) {
  uvec3 corners = vertexOffsets(lod, index);
  vec3 a = project(toClip, positionAt(corners.x)).xyz;
  vec3 b = project(toClip, positionAt(corners.y)).xyz;
  vec3 c = project(toClip, positionAt(corners.z)).xyz;
  float inset = MULTISAMPLED ? 0.125 : 0.5;
  vec2 low = max(ceil(min(a.xy, min(b.xy, c.xy)) - (1.0 - inset)), 0.0);
  vec2 high = min(floor(max(a.xy, max(b.xy, c.xy)) - inset), raster.size - 1.0);
  return Triangle(a, b, c, edgeFunctions(a.xy, a.xy, b.xy, c.xy).x, ivec2(low), ivec2(high), MASKED && lod.masked != 0);
}

// Visits every `stride`th pixel from `t.low` to `t.high`.
void rasterise(Triangle t, ivec2 stride, uint item, uint index) {
  vec3 ab = t.b - t.a;
  vec3 ac = t.c - t.a;
  vec2 slope = vec2(ab.z * ac.y - ac.z * ab.y, ac.z * ab.x - ab.z * ac.x) / t.area;
  float bias = SHADOW ? max(abs(slope.x), abs(slope.y)) : 0.0;
  // One loop, since the lanes of a subgroup wait for the longest of each.
  for (ivec2 pixel = t.low; all(lessThanEqual(pixel, t.high));) {
    for (uint i = 0; i < SAMPLES; i++) {
      vec2 point = pixel + sampleOffset(i, SAMPLES);
      vec3 areas = edgeFunctions(point, t.a.xy, t.b.xy, t.c.xy) * sign(t.area);
      float depth = min(t.a.z + dot(slope, point - t.a.xy) - bias, 1.0);
      if (min(areas.x, min(areas.y, areas.z)) >= 0.0 && depth > 0.0) {
        uint at = (pixel.y * raster.size.x + pixel.x) * SAMPLES + i;
        uvec2 visible = SHADOW ? uvec2(floatBitsToUint(depth)) : packVisibility(depth, item, index);
        // An early depth test, since alpha testing is costly and so is an atomic on a CPU. A stale value only
        // lets more through.
        if ((LAVAPIPE || t.masked) && visible.y < Uints(raster.visibility).at[SHADOW ? at : 2 * at + 1]) continue;
        if (t.masked) {
          interpolate(item, index, point, depth);
          if (isDiscarded(baseColour().a)) continue;
        }
        if (SHADOW) atomicMax(Uints(raster.visibility).at[at], visible.y);
        else atomicMax(Words(raster.visibility).at[at], packUint2x32(visible));
      }
    }
    pixel.x += stride.x;
    pixel = pixel.x > t.high.x ? ivec2(t.low.x, pixel.y + stride.y) : pixel;
  }
}
