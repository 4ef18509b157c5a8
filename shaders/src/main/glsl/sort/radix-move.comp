#include "radix.glsl"

void main() {
  uint stretch = gl_GlobalInvocationID.x;
  if (stretch >= stretches) return;
  uint next[DIGITS];
  for (uint digit = 0; digit < DIGITS; digit++) next[digit] = places.at[digit * stretches + stretch];
  for (uint i = stretch * STRETCH, end = endOf(stretch); i < end; i++) {
    uint key = keys.at[i];
    uint place = next[digitOf(key)]++;
    movedKeys.at[place] = key;
    movedItems.at[place] = items.at[i];
  }
}
