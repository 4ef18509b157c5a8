// What a filled draw queue holds.
#include "frame.glsl"

// One primitive of one instance, as the vertex shader reads it.
struct DrawInstance {
  vec4 x;
  vec4 y;
  vec4 z;
  uint primitive;
  uint node;
};

struct DrawCommand {
  uint indexCount;
  uint instanceCount;
  uint firstIndex;
  uint vertexOffset;
  uint firstInstance;
};

ARRAY(DrawInstances, DrawInstance);
ARRAY(DrawCommands, DrawCommand);

// The work of one thread of the compute rasteriser.
const uint TRIANGLES_PER_JOB = 16;

// The compute rasteriser's input for one phase: the occluders or the occludees. `lods` has each item's row of
// the LOD table. For each such row, `commands` has the items, and `jobs` the first of their jobs.
struct RasterQueue {
  DrawInstances instances;
  Uints lods;
  DrawCommands commands;
  Uints jobs;
  Uints occluderJobs;
  Uints hiZ;
  Uints triangles;
  uint hiZLevels;
  uint maxBands;
  uint countTriangles;
};

layout(buffer_reference, buffer_reference_align = 8) readonly buffer RasterQueues { RasterQueue at[1]; };

// Vulkan's standard sample locations.
vec2 sampleOffset(uint index, uint samples) {
  const vec2 FOUR[] = {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
  return samples == 1 ? vec2(0.5) : FOUR[index];
}
