// Culls each instance, and counts the parts that it adds to the queue.
#include "queue.glsl"

layout(push_constant) uniform CountStep {
  mat4 toClip;
  Uints counts;
  uvec2 layers;
  uint onlySelected;
};

// Whether the box reaches inside all six planes. In clip space each plane is a sum of two rows.
bool inFrustum(mat4x3 world, vec3 centre, vec3 extent) {
  mat4 rows = transpose(toClip * mat4(world));
  vec4 planes[] = {
    rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2], rows[2]
  };
  bool inside = true;
  for (int i = 0; i < 6; i++) {
    inside = inside && dot(planes[i], vec4(centre, 1)) + dot(abs(planes[i].xyz), extent) >= 0.0;
  }
  return inside;
}

void main() {
  uint node = gl_GlobalInvocationID.x;
  if (node >= frame.scene.instanceCount) return;

  uint mesh = frame.scene.instances.at[node].mesh;
  uvec2 parts = partsOf(mesh, layers);
  bool drawn = parts.y > parts.x;
  if (onlySelected != 0) {
    drawn = drawn && (frame.scene.selection.at[node / 32] >> node % 32 & 1) != 0;
  }
  if (drawn) {
    MeshEntry box = frame.scene.meshes.at[mesh];
    drawn = inFrustum(fromEye(frame.scene.instances.at[node].world), box.centre, box.extent);
  }
  counts.at[node] = drawn ? parts.y - parts.x : 0;
}
