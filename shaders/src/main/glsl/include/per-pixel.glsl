// A thread for each pixel. Neighbouring threads take blocks of 4 x 2 and 8 x 4, which mostly show one surface.
// The rows of workgroups are interleaved, as in dispatch.glsl.
layout(local_size_x = 256) in;

ivec2 threadPixel() {
  uint i = gl_LocalInvocationIndex;
  uvec2 group = uvec2(gl_WorkGroupID.x, gl_WorkGroupID.y * gl_NumWorkGroups.z + gl_WorkGroupID.z);
  return ivec2(group * uvec2(32, 8) + uvec2(i & 3 | i >> 1 & 4 | i >> 3 & 24, i >> 2 & 1 | i >> 3 & 6));
}

bool isOutside(ivec2 pixel, uvec2 size) {
  return any(greaterThanEqual(pixel, ivec2(size)));
}
