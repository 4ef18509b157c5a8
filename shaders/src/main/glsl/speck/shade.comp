// Shades the triangles that the samples of one pixel hit, with the code that shades fragments.
#define COMPUTED
#include "speck.glsl"
#include "shading.glsl"
#include "interpolate.glsl"
#include "rows.glsl"

layout(constant_id = 12) const uint SAMPLES = 1;

uvec2 shade(uint item, uint index, vec2 point, float depth) {
  interpolate(item, index, point, depth);
  vec4 colour = shaded(baseColour());
  return uvec2(packHalf2x16(colour.rg), packHalf2x16(colour.ba));
}

void main() {
  uint pixel = threadIndex();
  if (pixel >= speck.size.x * speck.size.y) return;
  uvec2 shadedHit = uvec2(0);
  uvec2 colour;
  for (uint i = 0; i < SAMPLES; i++) {
    uvec2 hit = speck.hits.at[pixel * SAMPLES + i];
    if (hit.y == 0) continue;
    if (shadedHit.y == 0 || hit.x != shadedHit.x || itemOf(hit) != itemOf(shadedHit)) {
      vec2 point = vec2(pixel % speck.size.x, pixel / speck.size.x) + sampleOffset(i, SAMPLES);
      // Told that all lanes have one triangle, lavapipe reads it and its material once, not lane by lane.
      if (LAVAPIPE && subgroupAllEqual(itemOf(hit)) && subgroupAllEqual(indexOf(hit))) {
        colour = shade(subgroupBroadcastFirst(itemOf(hit)), subgroupBroadcastFirst(indexOf(hit)), point, depthOf(hit));
      } else {
        colour = shade(itemOf(hit), indexOf(hit), point, depthOf(hit));
      }
      shadedHit = hit;
    }
    speck.colours.at[pixel * SAMPLES + i] = colour;
  }
}
