// Frustum and small-primitive culling of each instance. It counts the primitives that each adds to the queue.
#include "culling.glsl"

layout(push_constant) uniform CountConstants {
  mat4 toClip;
  Uints clusters;
  Uints counts;
  uint layers;
  uint onlySelected;
  vec2 size;
  // Samples per pixel; 0 turns small-primitive culling off.
  uint samples;
};

// In pixels, for the snapping of corners and for rounding.
const float MARGIN = 1.0 / 64.0;

// Most of a far crowd falls between the samples, and one test of its box spares every triangle.
bool missesEverySample(mat4 boxToClip, MeshEntry box) {
  vec4 centre = boxToClip * vec4(box.centre, 1);
  vec2 middle = centre.xy / centre.w;
  vec2 halfSize = vec2(0);
  float nearest = centre.w;
  for (int axis = 0; axis < 3; axis++) {
    halfSize += abs(boxToClip[axis].xy - middle * boxToClip[axis].w) * box.extent[axis];
    nearest -= abs(boxToClip[axis].w) * box.extent[axis];
  }
  middle = (middle + 1.0) * 0.5 * size;
  halfSize = halfSize / nearest * 0.5 * size + MARGIN;
  bool misses = nearest > 0.0;
  for (uint i = 0; i < samples; i++) {
    vec2 offset = middle - sampleOffset(i, samples);
    misses = misses && any(greaterThan(abs(offset - round(offset)), halfSize));
  }
  return misses;
}

void main() {
  uint node = nodeIn(clusters);
  // The table is made of whole clusters, and its spare rows have no mesh.
  uint mesh = frame.scene.instances.at[node].mesh;
  uvec2 primitives = primitivesOf(mesh, layers);
  bool visible = primitives.y > primitives.x;
  if (visible && onlySelected != 0) visible = (frame.scene.selection.at[node / 32] >> node % 32 & 1) != 0;
  if (visible) {
    mat4 boxToClip = toClip * mat4(fromEye(frame.scene.instances.at[node].world));
    MeshEntry box = frame.scene.meshes.at[mesh];
    visible =
        inFrustum(boxToClip, box) && !(samples > 0 && box.onlyTriangles != 0 && missesEverySample(boxToClip, box));
  }
  counts.at[gl_GlobalInvocationID.x] = visible ? primitives.y - primitives.x : 0;
}
