// Writes the size of a dispatch for a count that only the device knows. See rows.glsl.
#include "compute.glsl"

layout(push_constant) uniform LaunchStep {
  Uints count;
  Uints groups;
  uint most;
  uint threadsEach;
  uint fewestRows;
};

const uint LONGEST_ROW = 65535;

void main() {
  if (gl_GlobalInvocationID.x > 0) return;
  uint needed = (min(count.at[0], most) * threadsEach + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  uint rows = max(fewestRows, needed / LONGEST_ROW + 1);
  groups.at[0] = (needed + rows - 1) / rows;
  groups.at[1] = rows;
  groups.at[2] = 1;
}
