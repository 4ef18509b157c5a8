// What the steps that fill a draw queue share: count, emit, (sort,) gather and commands.
#include "compute.glsl"
#include "frame.glsl"

// One part of one instance, as the vertex shader reads it.
struct Drawn {
  vec4 x;
  vec4 y;
  vec4 z;
  uint part;
  uint node;
};

struct DrawCommand {
  uint indexCount;
  uint instanceCount;
  uint firstIndex;
  uint vertexOffset;
  uint firstInstance;
};

ARRAY(DrawnList, Drawn);
ARRAY(DrawCommands, DrawCommand);

// The parts of a mesh in the layers from `layers.x` up to `layers.y`, as the first and the end.
uvec2 partsOf(uint mesh, uvec2 layers) {
  uvec4 ends = frame.scene.meshes.at[mesh].layerEnds;
  uint start = layers.x == 0 ? 0 : ends[layers.x - 1];
  return frame.scene.meshes.at[mesh].firstPart + uvec2(start, ends[layers.y - 1]);
}

mat4x3 fromEye(mat4x3 world) {
  world[3] -= frame.eye;
  return world;
}

uint batchOf(uint part) {
  return frame.scene.parts.at[part].batch;
}
