// A long list's groups are dealt out to the rows of a dispatch in turn. Lavapipe gives each core a run
// of rows, and so a fair share of every part of the list.
layout(local_size_x = 256) in;

uint threadIndex() {
  return (gl_WorkGroupID.x * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}
