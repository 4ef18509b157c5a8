// Gathers each sorted item's instance data into the stream that the vertex shader reads.
#include "culling.glsl"

layout(push_constant) uniform GatherConstants {
  Uints itemCount;
  Pairs items;
  DrawInstances instances;
  Uints lods;
  Uints runEnds;
  uint capacity;
  uint markRuns;
};

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= capacity) return;
  uint count = itemCount.at[0];

  // Neighbours in depth with the same LOD of one batch can still share a draw.
  if (markRuns != 0) {
    bool last = i + 1 == count || (i + 1 < count && lodRowOf(items.at[i]) != lodRowOf(items.at[i + 1]));
    runEnds.at[i] = uint(last);
  }
  if (i >= count) return;

  uvec2 item = items.at[i];
  uint node = item.x & (1 << LOD_SHIFT) - 1;
  lods.at[i] = lodRowOf(item);
  Instance instance = frame.scene.instances.at[node];
  mat3x4 rows = transpose(fromEye(instance.world));
  instances.at[i] = DrawInstance(rows[0], rows[1], rows[2], item.y | instance.mirrored * MIRRORED, node);
}
