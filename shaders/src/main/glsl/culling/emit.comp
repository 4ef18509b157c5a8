// Lists the primitives that were counted, in the order of their nodes, each with its LOD and its sort key.
#include "lod.glsl"

void main() {
  uint start = starts.at[gl_GlobalInvocationID.x];
  uint count = starts.at[gl_GlobalInvocationID.x + 1] - start;
  if (count == 0) return;
  uint node = nodeIn(clusters);

  Instance instance = frame.scene.instances.at[node];
  mat4x3 world = fromEye(instance.world);
  vec2 size = screenSize(world, frame.scene.meshes.at[instance.mesh]);
  uint firstPrimitive = primitivesOf(instance.mesh, layers).x;
  // A mesh of very many primitives is shared among several threads.
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    writeItem(start + i, node, firstPrimitive + i, keyAndLod(world, instance.mirrored, size, firstPrimitive + i));
  }
}
