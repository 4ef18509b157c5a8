#include "radix.glsl"

void main() {
  uint thread = gl_GlobalInvocationID.x;
  if (thread >= threads) return;
  uint next[DIGITS];
  for (uint digit = 0; digit < DIGITS; digit++) next[digit] = offsets.at[digit * threads + thread];
  for (uint i = thread * ELEMENTS_PER_THREAD, end = endOf(thread); i < end; i++) {
    uint key = keys.at[i];
    uint slot = next[digitOf(key)]++;
    movedKeys.at[slot] = key;
    movedItems.at[slot] = items.at[i];
  }
}
