#include "visibility-resolve.glsl"

layout(location = 0) out uint result;

void main() {
  uvec2 visible = resolveDepth();
  result = visible.y == 0 ? 0 : raster.queue.at[0].instances.at[unpackItem(visible)].node + 1;
}
