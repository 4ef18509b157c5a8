#include "radix.glsl"

void main() {
  uint thread = gl_GlobalInvocationID.x;
  if (thread >= threads) return;
  uint counts[DIGITS];
  for (uint digit = 0; digit < DIGITS; digit++) counts[digit] = 0;
  for (uint i = thread * ELEMENTS_PER_THREAD, end = endOf(thread); i < end; i++) counts[digitOf(entries.at[i])]++;
  for (uint digit = 0; digit < DIGITS; digit++) offsets.at[digit * threads + thread] = counts[digit];
}
