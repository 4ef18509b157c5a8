// Lists the parts that were counted, in the order of their nodes, each with the key to sort it by.
#include "queue.glsl"

layout(push_constant) uniform EmitStep {
  Uints starts;
  Uints keys;
  Pairs items;
  uvec2 layers;
  uint backToFront;
};

// A key that falls as the depth grows, on either side of zero.
uint farthestFirst(float depth) {
  uint bits = floatBitsToUint(depth);
  return bits >> 31 == 0 ? bits ^ 0x7fffffffu : bits;
}

uint keyOf(uint node, uint batch) {
  if (backToFront != 0) {
    mat4x3 world = fromEye(frame.scene.instances.at[node].world);
    return farthestFirst(dot(world * vec4(frame.scene.batches.at[batch].centre, 1), frame.forward));
  }
  return frame.scene.batches.at[batch].rank + frame.scene.instances.at[node].mirrored * frame.scene.batchCount;
}

void main() {
  uint node = gl_GlobalInvocationID.x;
  if (node >= frame.scene.instanceCount) return;
  uint start = starts.at[node];
  uint count = starts.at[node + 1] - start;
  if (count == 0) return;

  uint firstPart = partsOf(frame.scene.instances.at[node].mesh, layers).x;
  // A mesh of very many parts is shared among several threads.
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    keys.at[start + i] = keyOf(node, batchOf(firstPart + i));
    items.at[start + i] = uvec2(node, firstPart + i);
  }
}
