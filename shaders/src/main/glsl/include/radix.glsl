// One digit of a stable radix sort. `offsets` has a row per digit and a column per thread, so its prefix sum
// says where each thread puts its first item of each digit.
#include "per-thread.glsl"

layout(constant_id = 1) const uint DIGITS = 16;

layout(push_constant) uniform RadixConstants {
  Pairs entries;
  Pairs moved;
  Uints offsets;
  uint count;
  uint threads;
  uint shift;
};

uint digitOf(uvec2 entry) {
  return entry.x >> shift & DIGITS - 1;
}

uint endOf(uint thread) {
  return min((thread + 1) * ELEMENTS_PER_THREAD, count);
}
