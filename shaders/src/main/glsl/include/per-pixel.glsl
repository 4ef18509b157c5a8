// A thread for each pixel. Neighbouring threads take blocks of 4 x 2, which mostly show one surface. A workgroup
// takes 32 x 8 pixels, or on lavapipe 128 x 2, which a CPU prefetches. Its rows are interleaved, as in
// dispatch.glsl.
#include "workgroup.glsl"

ivec2 threadPixel() {
  uint i = localIndex();
  uvec2 group = uvec2(gl_WorkGroupID.x, gl_WorkGroupID.y * gl_NumWorkGroups.z + gl_WorkGroupID.z);
  if (LAVAPIPE) return ivec2(group * uvec2(128, 2) + uvec2(i & 3 | i >> 3 << 2, i >> 2 & 1));
  return ivec2(group * uvec2(32, 8) + uvec2(i & 3 | i >> 1 & 4 | i >> 3 & 24, i >> 2 & 1 | i >> 3 & 6));
}

bool isOutside(ivec2 pixel, uvec2 size) {
  return any(greaterThanEqual(pixel, ivec2(size)));
}
