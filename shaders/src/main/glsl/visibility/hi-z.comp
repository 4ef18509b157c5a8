// One level of the Hi-Z pyramid: the farthest of 2 x 2 texels of the level before, or of the visibility buffer.
#include "compute.glsl"

layout(push_constant) uniform HiZConstants {
  // Nothing reads the pyramid unless there are both occluders and occludees.
  Uints occluderJobs;
  Uints occludeeJobs;
  Uints from;
  Uints to;
  uvec2 fromSize;
  // The visibility buffer's samples per pixel; 0 if a level of the pyramid is read.
  uint samples;
};

void main() {
  uvec2 size = (fromSize + 1) / 2;
  uint index = gl_GlobalInvocationID.x;
  if (index >= size.x * size.y || occluderJobs.at[0] == 0 || occludeeJobs.at[0] == 0) return;
  uint farthest = ~0u;
  for (uint i = 0; i < 4; i++) {
    uvec2 texel = min(2 * uvec2(index % size.x, index / size.x) + uvec2(i % 2, i / 2), fromSize - 1);
    uint at = texel.y * fromSize.x + texel.x;
    if (samples == 0) farthest = min(farthest, from.at[at]);
    for (uint j = 0; j < samples; j++) farthest = min(farthest, from.at[2 * (at * samples + j) + 1]);
  }
  to.at[index] = farthest;
}
