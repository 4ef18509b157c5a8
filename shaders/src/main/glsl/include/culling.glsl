// GPU-driven culling: what its steps share. They are count, emit, (sort,) gather and draw-commands.
#include "compute.glsl"
#include "draw-queue.glsl"

// An item is two words: the node with the LOD in its top bits, and the primitive.
const uint LOD_SHIFT = 24;

// Each workgroup takes one of the instance clusters that passed culling on the CPU.
uint nodeIn(Uints clusters) {
  return clusters.at[gl_WorkGroupID.x] * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}

// The first and the end of a mesh's primitives in consecutive layers, which have a bit each.
uvec2 primitivesOf(uint mesh, uint layers) {
  uvec4 ends = frame.scene.meshes.at[mesh].layerEnds;
  uint start = (layers & 1) != 0 ? 0 : ends[findLSB(layers) - 1];
  return frame.scene.meshes.at[mesh].firstPrimitive + uvec2(start, ends[findMSB(layers)]);
}

mat4x3 fromEye(mat4x3 world) {
  world[3] -= frame.eye;
  return world;
}

// Whether the box reaches inside all six planes. In clip space each plane is a sum of two rows.
bool inFrustum(mat4 boxToClip, MeshEntry box) {
  mat4 rows = transpose(boxToClip);
  vec4 planes[] = {
    rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2], rows[2]
  };
  bool inside = true;
  for (int i = 0; i < 6; i++) {
    inside = inside && dot(planes[i], vec4(box.centre, 1)) + dot(abs(planes[i].xyz), box.extent) >= 0.0;
  }
  return inside;
}

uint batchOf(uint primitive) {
  return frame.scene.primitives.at[primitive].batch;
}

uint lodRowOf(uvec2 item) {
  return frame.scene.batches.at[batchOf(item.y)].firstLod + (item.x >> LOD_SHIFT);
}
