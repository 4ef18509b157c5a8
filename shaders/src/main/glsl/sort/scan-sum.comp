// On the way up a prefix sum: the sum of each stretch.
#include "scan.glsl"

void main() {
  uint first = gl_GlobalInvocationID.x * STRETCH;
  if (first >= count) return;
  uint sum = 0;
  for (uint i = first; i < min(first + STRETCH, count); i++) sum += values.at[i];
  sums.at[gl_GlobalInvocationID.x] = sum;
}
