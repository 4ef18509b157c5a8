// Chooses how a part is drawn: its detail level, and the key that it is sorted by.
#include "queue.glsl"

layout(constant_id = 1) const bool BACK_TO_FRONT = false;

layout(push_constant) uniform EmitStep {
  mat4 toClip;
  Uints clusters;
  Uints starts;
  Uints keys;
  Pairs items;
  uint layers;
  float height;
  float tolerance;
  float speckWidth;
  uint speckTriangles;
  uint firstSpeckKey;
  // Narrower specks are far ones.
  float nearWidth;
  // How many counters share a key, so that their atomics do not all wait for one.
  uint counters;
};

// In pixels. Every sample of a masked speck reads its triangle anew, which pays only for small ones.
const float WIDEST_MASKED = 48.0;

// An instance that spans more than this share of the picture, and so many pixels, is allowed less error. There
// are few of those, and among them is the terrain, which must not rise through the road that lies on it.
const float WIDE = 0.125;
const float WIDE_PIXELS = 32.0;
const float MOST_STRICTNESS = 16.0;

// How large an instance is at its nearest, in pixels: an error of one unit in its mesh, and all of it.
vec2 sizeOf(mat4x3 world, MeshEntry mesh) {
  mat4 rows = transpose(toClip);
  vec4 centre = vec4(world * vec4(mesh.centre, 1), 1);
  // No row of this sums to less than its largest eigenvalue, so shear is allowed for.
  mat3 products = transpose(mat3(world)) * mat3(world);
  vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
  float stretch = sqrt(max(sums.x, max(sums.y, sums.z)));
  vec3 reach = abs(world[0]) * mesh.extent.x + abs(world[1]) * mesh.extent.y + abs(world[2]) * mesh.extent.z;
  float radius = min(length(reach), stretch * length(mesh.extent));

  float nearest = dot(rows[3], centre) - dot(abs(rows[3].xyz), reach);
  float pixels = 0.5 * height * length(rows[1].xyz) / max(nearest, 1e-20);
  // Specks are not clipped, so one that the near plane cuts is none.
  vec4 near = rows[3] - rows[2];
  bool whole = dot(near, centre) > dot(abs(near.xyz), reach);
  float strictness = clamp(2.0 * radius * pixels / max(WIDE * height, WIDE_PIXELS), 1.0, MOST_STRICTNESS);
  return vec2(strictness * stretch * pixels, whole ? 2.0 * radius * pixels : speckWidth);
}

uint coarsestLevel(BatchEntry batch, float unit) {
  uint level = 0;
  while (level + 1 < batch.levelCount && frame.scene.levels.at[batch.rank + level + 1].error * unit < tolerance) level++;
  return level;
}

// A key that falls as the depth grows, on either side of zero.
uint farthestFirst(float depth) {
  uint bits = floatBitsToUint(depth);
  return bits >> 31 == 0 ? bits ^ 0x7fffffffu : bits;
}

// The key and the level. Keys run through the level table for instances, then for mirrored ones if there
// are any, for near specks, and for far specks.
uvec2 choose(mat4x3 world, uint mirrored, vec2 size, uint part) {
  BatchEntry batch = frame.scene.batches.at[batchOf(part)];
  uint level = coarsestLevel(batch, size.x);
  if (BACK_TO_FRONT) return uvec2(farthestFirst(dot(world * vec4(batch.centre, 1), frame.forward)), level);
  uint row = batch.rank + level;
  LevelEntry drawn = frame.scene.levels.at[row];
  float widest = drawn.masked != 0 ? min(speckWidth, WIDEST_MASKED) : speckWidth;
  bool speck = size.y < widest && batch.speckled != 0 && drawn.triangles <= speckTriangles;
  uint turn = speck ? uint(size.y < nearWidth) : mirrored;
  return uvec2((speck ? firstSpeckKey : 0) + turn * frame.scene.levelCount + row, level);
}

void list(uint place, uint node, uint part, uvec2 choice) {
  keys.at[place] = choice.x;
  items.at[place] = uvec2(node | choice.y << LEVEL_SHIFT, part);
}
