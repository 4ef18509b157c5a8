// LOD selection by screen-space error, the choice of rasteriser, and the sort key that follows from both.
#include "culling.glsl"

layout(constant_id = 1) const bool BACK_TO_FRONT = false;

layout(push_constant) uniform EmitConstants {
  mat4 toClip;
  Uints clusters;
  Uints starts;
  Uints keys;
  Pairs items;
  uint layers;
  float height;
  float lodError;
  float maxComputeWidth;
  uint maxComputeTriangles;
  uint firstComputeKey;
  // Narrower instances are occludees.
  float occluderWidth;
  // How many counters share a key, so that their atomics do not all wait for one.
  uint counters;
};

// In pixels. The compute rasteriser reads an alpha-tested triangle again for every sample, which pays only for
// small instances.
const float MAX_MASKED_WIDTH = 48.0;

// An instance that spans more than this share of the picture, and so many pixels, is allowed less error. There
// are few of those, and among them is the terrain, which must not rise through the road that lies on it.
const float WIDE = 0.125;
const float WIDE_PIXELS = 32.0;
const float MAX_STRICTNESS = 16.0;

// At an instance's nearest point, in pixels: the size of one unit of error in its mesh, and its width.
vec2 screenSize(mat4x3 world, MeshEntry mesh) {
  mat4 rows = transpose(toClip);
  vec4 centre = vec4(world * vec4(mesh.centre, 1), 1);
  // No row of this sums to less than its largest eigenvalue, so shear is allowed for.
  mat3 products = transpose(mat3(world)) * mat3(world);
  vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
  float stretch = sqrt(max(sums.x, max(sums.y, sums.z)));
  vec3 extent = abs(world[0]) * mesh.extent.x + abs(world[1]) * mesh.extent.y + abs(world[2]) * mesh.extent.z;
  float radius = min(length(extent), stretch * length(mesh.extent));

  float nearest = dot(rows[3], centre) - dot(abs(rows[3].xyz), extent);
  float pixels = 0.5 * height * length(rows[1].xyz) / max(nearest, 1e-20);
  // The compute rasteriser does not clip, so it takes nothing that the near plane cuts.
  vec4 near = rows[3] - rows[2];
  bool unclipped = dot(near, centre) > dot(abs(near.xyz), extent);
  float strictness = clamp(2.0 * radius * pixels / max(WIDE * height, WIDE_PIXELS), 1.0, MAX_STRICTNESS);
  return vec2(strictness * stretch * pixels, unclipped ? 2.0 * radius * pixels : maxComputeWidth);
}

uint selectLod(BatchEntry batch, float pixelsPerUnit) {
  uint lod = 0;
  while (lod + 1 < batch.lodCount && frame.scene.lods.at[batch.firstLod + lod + 1].error * pixelsPerUnit < lodError) {
    lod++;
  }
  return lod;
}

// A key that falls as the depth grows, on either side of zero.
uint backToFrontKey(float depth) {
  uint bits = floatBitsToUint(depth);
  return bits >> 31 == 0 ? bits ^ 0x7fffffffu : bits;
}

// Keys run through the LOD table once for the hardware's instances, again for mirrored ones if there are any,
// and then for the compute rasteriser's occluders and its occludees.
uvec2 keyAndLod(mat4x3 world, uint mirrored, vec2 size, uint primitive) {
  BatchEntry batch = frame.scene.batches.at[batchOf(primitive)];
  uint lod = selectLod(batch, size.x);
  if (BACK_TO_FRONT) return uvec2(backToFrontKey(dot(world * vec4(batch.centre, 1), frame.forward)), lod);
  uint row = batch.firstLod + lod;
  LodEntry entry = frame.scene.lods.at[row];
  float maxWidth = entry.masked != 0 ? min(maxComputeWidth, MAX_MASKED_WIDTH) : maxComputeWidth;
  bool inCompute = size.y < maxWidth && batch.computeRasterizable != 0 && entry.triangles <= maxComputeTriangles;
  uint keyRange = inCompute ? uint(size.y < occluderWidth) : mirrored;
  return uvec2((inCompute ? firstComputeKey : 0) + keyRange * frame.scene.lodCount + row, lod);
}

void writeItem(uint slot, uint node, uint primitive, uvec2 chosen) {
  keys.at[slot] = chosen.x;
  items.at[slot] = uvec2(node | chosen.y << LOD_SHIFT, primitive);
}
