// Visibility buffer shading: shades each triangle of a pixel once, with the code that shades fragments.
#define COMPUTE_SHADING
#include "visibility-buffer.glsl"
#include "shading.glsl"
#include "barycentrics.glsl"
#include "dispatch.glsl"

layout(constant_id = 12) const uint SAMPLES = 1;

uvec2 shade(uint item, uint index, vec2 point, float depth) {
  interpolate(item, index, point, depth);
  vec4 colour = shadeSurface(baseColour());
  return uvec2(packHalf2x16(colour.rg), packHalf2x16(colour.ba));
}

void main() {
  uint pixel = threadIndex();
  if (pixel >= raster.size.x * raster.size.y) return;
  uvec2 lastShaded = uvec2(0);
  uvec2 colour;
  for (uint i = 0; i < SAMPLES; i++) {
    uvec2 visible = raster.visibility.at[pixel * SAMPLES + i];
    if (visible.y == 0) continue;
    if (lastShaded.y == 0 || visible.x != lastShaded.x || unpackItem(visible) != unpackItem(lastShaded)) {
      vec2 point = vec2(pixel % raster.size.x, pixel / raster.size.x) + sampleOffset(i, SAMPLES);
      // Scalarisation: told that all lanes have one triangle, lavapipe reads it and its material once.
      if (LAVAPIPE && subgroupAllEqual(unpackItem(visible)) && subgroupAllEqual(unpackTriangle(visible))) {
        colour = shade(subgroupBroadcastFirst(unpackItem(visible)), subgroupBroadcastFirst(unpackTriangle(visible)),
            point, unpackDepth(visible));
      } else {
        colour = shade(unpackItem(visible), unpackTriangle(visible), point, unpackDepth(visible));
      }
      lastShaded = visible;
    }
    raster.colours.at[pixel * SAMPLES + i] = colour;
  }
}
