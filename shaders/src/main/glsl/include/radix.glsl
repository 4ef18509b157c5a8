// One digit of a stable radix sort. `places` has a row per digit and a column per stretch, so its
// prefix sum says where each stretch puts its first item of each digit.
#include "stretch.glsl"

layout(constant_id = 2) const uint DIGITS = 16;

layout(push_constant) uniform RadixStep {
  Uints itemCount;
  Uints keys;
  Pairs items;
  Uints movedKeys;
  Pairs movedItems;
  Uints places;
  uint stretches;
  uint shift;
};

uint digitOf(uint key) {
  return key >> shift & DIGITS - 1;
}

uint endOf(uint stretch) {
  return min((stretch + 1) * STRETCH, itemCount.at[0]);
}
