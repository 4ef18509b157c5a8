// The endless ground plane, as one triangle over the screen. A plane's depth is linear on the screen,
// so three corners give it exactly, and clipping cuts it off at the horizon.
#include "grid.glsl"

// Whatever lies on the ground hides the grid, rather than fighting with it.
const float BEHIND = 0.9999;

void main() {
  vec2 corner = screenCorner(gl_VertexIndex);
  int axis = gridAxis();
  vec4 plane = vec4(mat3(1)[axis], frame.eye[axis] + sceneOrigin[axis]) * frame.fromClip;
  float depth = -dot(plane.xyw, vec3(corner, 1)) / plane.z;
  // An upright grid is a backdrop, and cuts through nothing.
  depth = axis == 1 ? depth : 1e-6;
  // Seen edge on, the plane covers nothing.
  gl_Position = abs(depth) < 1e6 ? vec4(corner, depth * BEHIND, 1) : vec4(0, 0, -1, 1);
}
