// Orders a queue by key alone, in two runs: one counts each key's items, and after a prefix sum the
// other hands out their places.
#include "choice.glsl"

layout(constant_id = 2) const bool PLACING = false;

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
    if (PLACING) list(place, node, part, choice);
  }
}
