// The down-sweep of a prefix sum: each value becomes the sum of those before it, and the total follows the last.
#include "scan.glsl"

void main() {
  uint first = gl_GlobalInvocationID.x * ELEMENTS_PER_THREAD;
  if (first >= count) return;
  uint end = min(first + ELEMENTS_PER_THREAD, count);
  uint sum = first == 0 ? 0 : sums.at[gl_GlobalInvocationID.x];
  for (uint i = first; i < end; i++) {
    uint value = values.at[i];
    values.at[i] = sum;
    sum += value;
  }
  if (end == count) values.at[count] = sum;
}
