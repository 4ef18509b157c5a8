// Orders a queue by key alone, in two runs: one counts each key's items, and after a prefix sum the
// other hands out their places. Both are one pipeline, since two could round differently, choose
// different keys, and leave places unwritten. `keys` is null in the first run.
#extension GL_EXT_buffer_reference_uvec2 : require
#include "choice.glsl"

void main() {
  uint node = nodeIn(clusters);
  Instance instance = frame.scene.instances.at[node];
  uvec2 parts = partsOf(instance.mesh, layers);
  mat4x3 world = fromEye(instance.world);
  MeshEntry mesh = frame.scene.meshes.at[instance.mesh];
  if (parts.x == parts.y || !inFrustum(toClip * mat4(world), mesh)) return;

  vec2 size = sizeOf(world, mesh);
  for (uint part = parts.x + gl_WorkGroupID.y; part < parts.y; part += gl_NumWorkGroups.y) {
    uvec2 choice = choose(world, instance.mirrored, size, part);
    uint place = atomicAdd(starts.at[choice.x * counters + gl_WorkGroupID.x % counters], 1);
    if (uvec2(keys) != uvec2(0)) list(place, node, part, choice);
  }
}
