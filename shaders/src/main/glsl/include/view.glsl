// The view that is being drawn: the camera's, or a shadow map's. It has a queue of items and a depth target.
#ifndef VIEW
#define VIEW
#include "frame.glsl"

// One primitive of one instance, and its row of the LOD table. Items are numbered in the order of their nodes.
struct Item {
  uint node;
  uint primitiveAndMirror;
  uint lod;
};

ARRAY(Items, Item);

// The samples of a picture, pixel by pixel. In a shadow map each is a float, and `idMask` is 0.
//
// In a visibility buffer each is a 64-bit word, so that one atomic maximum keeps the nearest triangle, and of two
// at one depth the later. From the top it holds the depth, the item and the triangle. `idMask` has the bits of
// the upper half that are not depth. Zero is empty.
struct DepthTarget {
  Uints words;
  uvec2 size;
  uint samples;
  uint triangleBits;
  uint idMask;
};

// `toClip` is from the world moved so that `eye` is at the origin. Only the rows from `rows.x` up to `rows.y`,
// both included, are drawn.
layout(set = 1, binding = 6) uniform ViewData {
  Items items;
  DepthTarget target;
  mat4 toClip;
  vec3 eye;
  ivec2 rows;
  uint trianglesPerJob;
} view;

// Vulkan's standard sample locations.
vec2 sampleOffset(uint index, uint samples) {
  uint shift = 4 * index;
  return samples == 1 ? vec2(0.5) : vec2(0x5173u >> shift & 7, 0x7531u >> shift & 7) / 8.0;
}

uint firstSampleOf(ivec2 pixel) {
  return (pixel.y * view.target.size.x + pixel.x) * view.target.samples;
}

// A depth from 0 to 1 has two leading zeros, which are left out.
uvec2 packVisibility(float depth, uint item, uint triangle) {
  return uvec2(item << view.target.triangleBits | triangle,
      floatBitsToUint(depth) << 2 & ~view.target.idMask | item >> 32 - view.target.triangleBits);
}

uint unpackItem(uvec2 visible) {
  return (visible.y & view.target.idMask) << 32 - view.target.triangleBits | visible.x >> view.target.triangleBits;
}

uint unpackTriangle(uvec2 visible) {
  return visible.x & (1 << view.target.triangleBits) - 1;
}

float unpackDepth(uint upperHalf) {
  return uintBitsToFloat((upperHalf & ~view.target.idMask) >> 2);
}

uvec2 visibilityAt(uint index) {
  return Pairs(view.target.words).at[index];
}

float depthAt(uint index) {
  bool depthOnly = view.target.idMask == 0;
  uint word = view.target.words.at[depthOnly ? index : 2 * index + 1];
  return depthOnly ? uintBitsToFloat(word) : unpackDepth(word);
}

// A node's matrix, relative to the view's eye.
mat4x3 worldOf(uint node) {
  mat4x3 world = frame.scene.instances.at[node].world;
  world[3] -= view.eye;
  return world;
}

#endif
