#include "radix.glsl"

void main() {
  uint stretch = gl_GlobalInvocationID.x;
  if (stretch >= stretches) return;
  uint counts[DIGITS];
  for (uint digit = 0; digit < DIGITS; digit++) counts[digit] = 0;
  for (uint i = stretch * STRETCH, end = endOf(stretch); i < end; i++) counts[digitOf(keys.at[i])]++;
  for (uint digit = 0; digit < DIGITS; digit++) places.at[digit * stretches + stretch] = counts[digit];
}
