// Copies what the vertex shader needs of each sorted item into a stream that it reads in order.
#include "queue.glsl"

layout(push_constant) uniform GatherStep {
  Uints itemCount;
  Pairs items;
  DrawnList drawn;
  Uints runEnds;
  uint capacity;
  uint markRuns;
};

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= capacity) return;
  uint count = itemCount.at[0];

  // Neighbours in depth that are of one batch can still share a draw.
  if (markRuns != 0) {
    bool last = i + 1 == count || (i + 1 < count && batchOf(items.at[i].y) != batchOf(items.at[i + 1].y));
    runEnds.at[i] = uint(last);
  }
  if (i >= count) return;

  uvec2 item = items.at[i];
  Instance instance = frame.scene.instances.at[item.x];
  mat3x4 rows = transpose(fromEye(instance.world));
  drawn.at[i] = Drawn(rows[0], rows[1], rows[2], item.y | instance.mirrored * MIRRORED, item.x);
}
