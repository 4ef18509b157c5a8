// The last step of a counting sort: puts each item at its rank, from where its counter starts.
#include "culling.glsl"

void main() {
  uint end = clusters.at[gl_WorkGroupID.x + 1].y;
  for (uint item = clusters.at[gl_WorkGroupID.x].y + localIndex(); item < end; item += gl_WorkGroupSize.x) {
    uvec2 entry = entries.at[item];
    if (entry.x != CULLED) sorted.at[counters.at[counterOf(entry.x)] + entry.y] = uvec2(entry.x, item);
  }
}
