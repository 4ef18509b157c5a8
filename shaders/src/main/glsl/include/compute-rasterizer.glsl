// The compute rasteriser: what its two steps share. A triangle has the same corners and depths in both.
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#define COMPUTE_SHADING
#include "view.glsl"
#include "material.glsl"
#include "barycentrics.glsl"
#include "dispatch.glsl"
#include "raster-jobs.glsl"

layout(constant_id = 7) const bool MULTISAMPLED = false;
// Both sides are drawn with a slope-scaled bias, and a sample holds only a depth.
layout(constant_id = 8) const bool SHADOW = false;

const uint SAMPLES = MULTISAMPLED ? 4 : 1;

// Some rows of a large triangle: the first in the lower half of `rows`, and the last in the upper.
struct TriangleBand {
  uint item;
  uint triangle;
  uint rows;
};

// In software no band crosses a multiple of so many rows.
const int OWNED_ROWS = 16;

ARRAY(TriangleBands, TriangleBand);
layout(buffer_reference, buffer_reference_align = 8) buffer Words { uint64_t at[]; };

layout(push_constant) uniform RasterConstants {
  Pairs sorted;
  RowJobs jobs;
  Uints bandCount;
  TriangleBands bands;
  uint maxBands;
};

// In pixels. Within it, a float holds a 256th of one.
const float GUARD_BAND = 32768.0;

// In pixels, for rounding.
const float SPAN_MARGIN = 1.0 / 8.0;

// The corners in homogeneous pixels, each component a vector of three. A corner that lies before the near plane
// and within the guard band has been divided and snapped, and its w is 1.
struct Triangle {
  vec3 x;
  vec3 y;
  vec3 z;
  vec3 w;
  // All its corners are snapped.
  bool snapped;
};

// The depth at a point, and its slope from there.
struct DepthPlane {
  vec2 origin;
  float depth;
  vec2 slope;
};

// Two pipelines must round these alike, or cracks would open between small triangles and large ones.
vec4 transform(mat4 m, vec4 v) {
  precise vec4 product = fma(m[0], v.xxxx, fma(m[1], v.yyyy, fma(m[2], v.zzzz, m[3] * v.w)));
  return product;
}

// From a node's own space to homogeneous pixels.
mat4 toPixelsOf(uint node) {
  mat4 world = mat4(worldOf(node));
  precise mat4 m;
  for (int i = 0; i < 4; i++) {
    m[i] = transform(view.toClip, world[i]);
    m[i].xy = (m[i].xy + m[i].w) * (0.5 * view.target.size);
  }
  return m;
}

vec4 project(mat4 toPixels, uint word, inout bool snapped) {
  vec4 clip = transform(toPixels, vec4(positionAt(word), 1));
  precise vec3 divided = clip.xyz * (1.0 / clip.w);
  bool inside = clip.z <= clip.w && max(abs(divided.x), abs(divided.y)) < GUARD_BAND;
  snapped = snapped && inside;
  return inside ? vec4(roundEven(divided.xy * 256.0) / 256.0, divided.z, 1) : clip;
}

Triangle triangleOf(mat4 toPixels, LodEntry lod, uint index) {
  uvec3 at = vertexOffsets(lod.firstIndex, lod.firstVertex, index);
  bool snapped = true;
  mat4x3 corners = transpose(
      mat3x4(project(toPixels, at.x, snapped), project(toPixels, at.y, snapped), project(toPixels, at.z, snapped)));
  return Triangle(corners[0], corners[1], corners[2], corners[3], snapped);
}

// Edge functions: twice the areas that a point cuts a triangle into. Two triangles get exactly opposite numbers
// for the edge that they share, so rasterisation is watertight. Being homogeneous, they need no clipping.
vec3 edgeFunctions(Triangle t, vec2 point) {
  precise vec3 x = t.x - point.x * t.w;
  precise vec3 y = t.y - point.y * t.w;
  precise vec3 areas = x.yzx * y.zxy - x.zxy * y.yzx;
  return areas;
}

// How the edge functions change along X and along Y.
mat2x3 edgeSlopes(Triangle t) {
  precise mat2x3 slopes = mat2x3(t.y.yzx * t.w.zxy - t.y.zxy * t.w.yzx, t.w.yzx * t.x.zxy - t.w.zxy * t.x.yzx);
  return slopes;
}

// The top-left rule: a sample on an edge belongs to the triangle that lies to its right, or below it.
bvec3 ownsEdge(mat2x3 inwardSlopes) {
  return greaterThan(mix(inwardSlopes[0], inwardSlopes[1], equal(inwardSlopes[0], vec3(0))), vec3(0));
}

// Twice the signed area of a snapped triangle. Any other's has the right sign.
float areaOf(Triangle t) {
  return dot(edgeFunctions(t, t.snapped ? vec2(t.x.x, t.y.x) : 0.5 * view.target.size), t.w);
}

DepthPlane depthPlaneOf(Triangle t, float area) {
  vec2 origin = t.snapped ? vec2(t.x.x, t.y.x) : 0.5 * view.target.size;
  float depth = t.snapped ? t.z.x : dot(edgeFunctions(t, origin), t.z) / area;
  precise vec3 rise = t.z - (t.snapped ? depth : 0.0);
  precise vec2 slope = rise * edgeSlopes(t) / area;
  return DepthPlane(origin, SHADOW ? depth - max(abs(slope.x), abs(slope.y)) : depth, slope);
}

float minOf(vec3 v) {
  return min(v.x, min(v.y, v.z));
}

float maxOf(vec3 v) {
  return max(v.x, max(v.y, v.z));
}

// The first and the last pixel that may have a sample inside these bounds.
ivec4 pixelsWithin(vec2 low, vec2 high) {
  float inset = MULTISAMPLED ? 0.125 : 0.5;
  return roundToInt(vec4(clamp(ceil(low - (1.0 - inset)), vec2(0, view.rows.x), vec2(GUARD_BAND)),
      clamp(floor(high - inset), vec2(-1), vec2(int(view.target.size.x) - 1, view.rows.y))));
}

ivec4 pixelsOf(Triangle t) {
  vec2 low = vec2(minOf(t.x), minOf(t.y));
  vec2 high = vec2(maxOf(t.x), maxOf(t.y));
  if (!t.snapped) {
    // The bounds of the corners before the near plane, and of the points where edges cross it.
    vec3 before = t.w - t.z;
    bvec3 kept = greaterThanEqual(before, vec3(0));
    bvec3 crosses = notEqual(kept, kept.yzx);
    vec3 along = before / (before - before.yzx);
    vec3 w = mix(t.w, t.w.yzx, along);
    mat2x3 corners = mat2x3(t.x / t.w, t.y / t.w);
    mat2x3 crossings = mat2x3(mix(t.x, t.x.yzx, along) / w, mix(t.y, t.y.yzx, along) / w);
    for (int i = 0; i < 2; i++) {
      low[i] = minOf(min(mix(vec3(1e9), corners[i], kept), mix(vec3(1e9), crossings[i], crosses))) - 1.0;
      high[i] = maxOf(max(mix(vec3(-1e9), corners[i], kept), mix(vec3(-1e9), crossings[i], crosses))) + 1.0;
    }
  }
  return pixelsWithin(low, high);
}

// Draws one sample that a triangle covers. It is `owned` if no other thread draws to it meanwhile.
void drawSample(
    ivec2 pixel, uint sampleIndex, DepthPlane plane, uint item, uint triangle, bool masked, bool snapped, bool owned) {
  vec2 point = pixel + sampleOffset(sampleIndex, SAMPLES);
  precise float depth = fma(plane.slope.x, point.x - plane.origin.x, fma(plane.slope.y, point.y - plane.origin.y, plane.depth));
  bool passes = depth > 0.0 && (snapped || depth <= 1.0);
  depth = min(depth, 1.0);
  uint at = (pixel.y * view.target.size.x + pixel.x) * SAMPLES + sampleIndex;
  Uints depths = view.target.words;
  if (owned && !SHADOW) {
    passes = packUint2x32(packVisibility(depth, item, triangle)) > Words(depths).at[at] && passes;
  } else if (LAVAPIPE || masked) {
    // An early depth test, since alpha testing is costly and so is an atomic on a CPU. A stale value only lets
    // more through.
    passes = depth >= (SHADOW ? uintBitsToFloat(depths.at[at]) : unpackDepth(depths.at[2 * at + 1])) && passes;
  }
  if (masked && passes) {
    interpolate(fetchTriangle(view.items.at[item], triangle), point);
    passes = !isDiscarded(baseColour().a);
  }
  if (passes) {
    uint64_t visible = packUint2x32(packVisibility(depth, item, triangle));
    if (SHADOW && owned) depths.at[at] = floatBitsToUint(depth);
    if (SHADOW && !owned) atomicMax(depths.at[at], floatBitsToUint(depth));
    if (!SHADOW && owned) Words(depths).at[at] = visible;
    if (!SHADOW && !owned) atomicMax(Words(depths).at[at], visible);
  }
}

// Draws one sample of every `stride`th pixel of a band, from an offset. Each row's span is found roughly, and the
// edge functions decide.
void drawBand(Triangle t, TriangleBand band, bool masked, uint sampleIndex, ivec2 offset, ivec2 stride, bool owned) {
  float area = areaOf(t);
  DepthPlane plane = depthPlaneOf(t, area);
  mat2x3 slopes = edgeSlopes(t) * sign(area);
  vec3 least = mix(vec3(1e-30), vec3(0), ownsEdge(slopes));
  vec3 perColumn = -1.0 / slopes[0];
  ivec4 pixels = pixelsOf(t);
  vec2 inside = sampleOffset(sampleIndex, SAMPLES);
  for (int row = int(band.rows & 0xffff) + offset.y; row <= band.rows >> 16; row += stride.y) {
    vec3 crossings = edgeFunctions(t, ivec2(pixels.x, row) + inside) * sign(area) * perColumn + pixels.x;
    float first = maxOf(mix(vec3(0), crossings, greaterThan(slopes[0], vec3(0)))) - SPAN_MARGIN;
    float last = minOf(mix(vec3(GUARD_BAND), crossings, lessThan(slopes[0], vec3(0)))) + SPAN_MARGIN;
    int end = roundToInt(floor(clamp(last, -1.0, pixels.z)));
    for (int column = roundToInt(ceil(clamp(first, pixels.x, GUARD_BAND))) + offset.x; column <= end; column += stride.x) {
      if (all(greaterThanEqual(edgeFunctions(t, ivec2(column, row) + inside) * sign(area), least))) {
        drawSample(ivec2(column, row), sampleIndex, plane, band.item, band.triangle, masked, t.snapped, owned);
      }
    }
  }
}
