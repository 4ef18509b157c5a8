// Culls each instance, and counts the parts that it adds to the queue.
#include "queue.glsl"

layout(push_constant) uniform CountStep {
  mat4 toClip;
  Uints clusters;
  Uints counts;
  uint layers;
  uint onlySelected;
};

void main() {
  uint node = nodeIn(clusters);
  // The table is made of whole clusters, and its spare rows have no mesh.
  uint mesh = frame.scene.instances.at[node].mesh;
  uvec2 parts = partsOf(mesh, layers);
  bool drawn = parts.y > parts.x;
  if (drawn && onlySelected != 0) drawn = (frame.scene.selection.at[node / 32] >> node % 32 & 1) != 0;
  if (drawn) drawn = inFrustum(toClip, fromEye(frame.scene.instances.at[node].world), frame.scene.meshes.at[mesh]);
  counts.at[gl_GlobalInvocationID.x] = drawn ? parts.y - parts.x : 0;
}
