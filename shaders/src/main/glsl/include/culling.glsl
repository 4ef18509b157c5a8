// GPU-driven culling: what the steps that group items by LOD share.
#include "draw-queue.glsl"
#include "raster-jobs.glsl"

struct DrawCommand {
  uint vertexCount;
  uint instanceCount;
  uint firstVertex;
  uint firstInstance;
};

ARRAY(DrawCommands, DrawCommand);

layout(push_constant) uniform CullConstants {
  // The instance clusters that passed culling on the CPU, each with its first item. One more has the item count.
  Pairs clusters;
  // For each item its sort key, and then the item itself, or for the counting sort its rank in its counter.
  Pairs entries;
  // The same after sorting, always with the item.
  Pairs sorted;
  // Each LOD row has `stripes` counters, so that their atomics do not all wait for one.
  Uints counters;
  DrawCommands commands;
  RowJobs jobs;
  Uints groups;
  Uints triangles;
  Uints hiZ;
  Uints lastSeen;
  uint lastSeenMask;
  uint lastFrame;
  uint stripes;
  uint minRows;
  uint content;
  uint phase;
  uint stable;
  uint cullsSmall;
  float lodError;
  // In pixels. Wider primitives are for the hardware.
  float maxComputeWidth;
  // In pixels. Wider primitives are occluders, whether the last frame showed them or not.
  float occluderWidth;
};

// The values of `content`.
const uint OPAQUE = 0;
const uint SELECTED = 1;
const uint FORWARD = 2;

// The values of `phase` that cull.comp is run with.
const uint HARDWARE = 0;
const uint COMPUTE = 1;
const uint OCCLUDERS = 2;

// In place of its rank, a culled entry has this if it is left for the second phase of occlusion culling.
const uint DEFERRED = 0xffffffff;

// Each workgroup takes one cluster, and neighbours share a stripe, which keeps their items together.
uint counterOf(uint lod) {
  return lod * stripes + gl_WorkGroupID.x * stripes / gl_NumWorkGroups.x;
}

// Counts an item, and returns its rank in its counter.
uint takeRank(uint lod) {
  return atomicAdd(counters.at[counterOf(lod)], 1);
}
