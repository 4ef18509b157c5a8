// A long list's workgroups are interleaved over the rows of a dispatch. Lavapipe gives each core a run of rows,
// and so an equal share of every stretch of the list.
layout(local_size_x = 256) in;

uint threadIndex() {
  return (gl_WorkGroupID.x * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}
