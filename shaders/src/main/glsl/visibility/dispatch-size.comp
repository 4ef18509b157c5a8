// Writes the arguments of an indirect dispatch, for a count that only the GPU knows. See dispatch.glsl.
#include "compute.glsl"

layout(push_constant) uniform DispatchConstants {
  Uints count;
  Uints groups;
  uint maxCount;
  uint threadsEach;
  uint minRows;
};

const uint MAX_GROUPS = 65535;

void main() {
  if (gl_GlobalInvocationID.x > 0) return;
  uint needed = (min(count.at[0], maxCount) * threadsEach + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  uint rows = max(minRows, needed / MAX_GROUPS + 1);
  groups.at[0] = (needed + rows - 1) / rows;
  groups.at[1] = rows;
  groups.at[2] = 1;
}
