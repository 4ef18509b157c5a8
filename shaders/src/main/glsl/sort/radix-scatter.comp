#include "radix.glsl"

void main() {
  uint thread = gl_GlobalInvocationID.x;
  if (thread >= threads) return;
  uint next[DIGITS];
  for (uint digit = 0; digit < DIGITS; digit++) next[digit] = offsets.at[digit * threads + thread];
  for (uint i = thread * ELEMENTS_PER_THREAD, end = endOf(thread); i < end; i++) {
    uvec2 entry = entries.at[i];
    moved.at[next[digitOf(entry)]++] = entry;
  }
}
