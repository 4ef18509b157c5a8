#include "stretch.glsl"

layout(push_constant) uniform ScanStep {
  Uints values;
  Uints sums;
  uint count;
};
