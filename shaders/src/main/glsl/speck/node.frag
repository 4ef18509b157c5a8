#include "merge.glsl"

layout(location = 0) out uint result;

void main() {
  uvec2 hit = takeHit();
  result = hit.y == 0 ? 0 : speck.list.at[0].drawn.at[itemOf(hit)].node + 1;
}
