// A counting sort by key, for queues in any order. One dispatch counts each key's items, and after a prefix sum
// a second gives them their slots. Both use one pipeline, since two could round differently, choose different
// keys, and leave slots unwritten. `keys` is null in the first.
#extension GL_EXT_buffer_reference_uvec2 : require
#include "lod.glsl"

void main() {
  uint node = nodeIn(clusters);
  Instance instance = frame.scene.instances.at[node];
  uvec2 primitives = primitivesOf(instance.mesh, layers);
  mat4x3 world = fromEye(instance.world);
  MeshEntry mesh = frame.scene.meshes.at[instance.mesh];
  if (primitives.x == primitives.y || !inFrustum(toClip * mat4(world), mesh)) return;

  vec2 size = screenSize(world, mesh);
  for (uint primitive = primitives.x + gl_WorkGroupID.y; primitive < primitives.y; primitive += gl_NumWorkGroups.y) {
    uvec2 chosen = keyAndLod(world, instance.mirrored, size, primitive);
    uint slot = atomicAdd(starts.at[chosen.x * counters + gl_WorkGroupID.x % counters], 1);
    if (uvec2(keys) != uvec2(0)) writeItem(slot, node, primitive, chosen);
  }
}
