// A long list's workgroups are interleaved over the rows of a dispatch. Lavapipe gives each core a run of rows,
// and so an equal share of every stretch of the list.
#include "workgroup.glsl"

const uint MAX_GROUPS = 65535;

uint threadIndex() {
  return (gl_WorkGroupID.x * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_WorkGroupSize.x + localIndex();
}

// Writes the arguments of an indirect dispatch, for a count that only the GPU knows.
void writeDispatch(Uints groups, uint threads, uint minRows) {
  uint needed = (threads + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  uint rows = max(minRows, needed / MAX_GROUPS + 1);
  groups.at[0] = (needed + rows - 1) / rows;
  groups.at[1] = rows;
  groups.at[2] = 1;
}
