#include "per-thread.glsl"

layout(push_constant) uniform ScanConstants {
  Uints values;
  Uints sums;
  uint count;
};
