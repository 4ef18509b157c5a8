// Copies what the vertex shader needs of each sorted item into a stream that it reads in order.
#include "queue.glsl"

layout(push_constant) uniform GatherStep {
  Uints itemCount;
  Pairs items;
  DrawnList drawn;
  Uints levels;
  Uints runEnds;
  uint capacity;
  uint markRuns;
};

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= capacity) return;
  uint count = itemCount.at[0];

  // Neighbours in depth that are of one level of one batch can still share a draw.
  if (markRuns != 0) {
    bool last = i + 1 == count || (i + 1 < count && levelRowOf(items.at[i]) != levelRowOf(items.at[i + 1]));
    runEnds.at[i] = uint(last);
  }
  if (i >= count) return;

  uvec2 item = items.at[i];
  uint node = item.x & (1 << LEVEL_SHIFT) - 1;
  levels.at[i] = levelRowOf(item);
  Instance instance = frame.scene.instances.at[node];
  mat3x4 rows = transpose(fromEye(instance.world));
  drawn.at[i] = Drawn(rows[0], rows[1], rows[2], item.y | instance.mirrored * MIRRORED, node);
}
