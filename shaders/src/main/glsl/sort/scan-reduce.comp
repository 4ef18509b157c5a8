// The up-sweep of a prefix sum: the sum of each thread's elements.
#include "scan.glsl"

void main() {
  uint first = gl_GlobalInvocationID.x * ELEMENTS_PER_THREAD;
  if (first >= count) return;
  uint sum = 0;
  for (uint i = first; i < min(first + ELEMENTS_PER_THREAD, count); i++) sum += values.at[i];
  sums.at[gl_GlobalInvocationID.x] = sum;
}
