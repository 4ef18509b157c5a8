// Culls each instance, and counts the parts that it adds to the queue.
#include "queue.glsl"

layout(push_constant) uniform CountStep {
  mat4 toClip;
  Uints counts;
  uvec2 layers;
  uint onlySelected;
};

void main() {
  uint node = gl_GlobalInvocationID.x;
  if (node >= frame.scene.instanceCount) return;

  uint mesh = frame.scene.instances.at[node].mesh;
  uvec2 parts = partsOf(mesh, layers);
  bool drawn = parts.y > parts.x;
  if (onlySelected != 0) {
    drawn = drawn && (frame.scene.selection.at[node / 32] >> node % 32 & 1) != 0;
  }
  if (drawn) drawn = inFrustum(toClip, fromEye(frame.scene.instances.at[node].world), frame.scene.meshes.at[mesh]);
  counts.at[node] = drawn ? parts.y - parts.x : 0;
}
