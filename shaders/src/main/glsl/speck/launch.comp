// Writes the size of a dispatch for a count that only the device knows. See `threadIndex`.
#include "compute.glsl"

layout(push_constant) uniform LaunchStep {
  Uints count;
  Uints groups;
  uint most;
  uint threadsEach;
};

// Rows of groups, since one dimension may have no more than 65,535.
const uint ROW = 256;

void main() {
  if (gl_GlobalInvocationID.x > 0) return;
  uint needed = (min(count.at[0], most) * threadsEach + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  groups.at[0] = min(needed, ROW);
  groups.at[1] = (needed + ROW - 1) / ROW;
  groups.at[2] = 1;
}
