// The second phase of occlusion culling. It takes the items that the first has deferred, and keeps those that the
// occluders do not hide.
#include "culling.glsl"
#include "box-tests.glsl"

void main() {
  uint first = clusters.at[gl_WorkGroupID.x].y + gl_WorkGroupID.y * gl_WorkGroupSize.x + localIndex();
  uint end = clusters.at[gl_WorkGroupID.x + 1].y;
  for (uint index = first; index < end; index += gl_NumWorkGroups.y * gl_WorkGroupSize.x) {
    uvec2 entry = entries.at[index];
    if (entry.y == DEFERRED) {
      Item item = view.items.at[index];
      BatchEntry batch = frame.scene.batches.at[frame.scene.primitives.at[item.primitiveAndMirror & ~MIRRORED].batch];
      if (!isOccluded(screenBoxOf(clipBoxOf(worldOf(item.node), batch)), hiZ)) {
        entries.at[index] = uvec2(item.lod, takeRank(item.lod));
      }
    } else if (entry.x != CULLED) {
      // It has been drawn.
      entries.at[index].x = CULLED;
    }
  }
}
