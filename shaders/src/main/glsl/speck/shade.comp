// Shades the triangles that the samples of one pixel hit, with the code that shades fragments.
#define COMPUTED
#include "speck.glsl"
#include "shading.glsl"
#include "interpolate.glsl"

layout(local_size_x = 256) in;
layout(constant_id = 12) const uint SAMPLES = 1;

void main() {
  uint pixel = gl_GlobalInvocationID.x;
  if (pixel >= speck.size.x * speck.size.y) return;
  uvec2 shadedHit = uvec2(0);
  uvec2 colour;
  for (uint i = 0; i < SAMPLES; i++) {
    uvec2 hit = speck.hits.at[pixel * SAMPLES + i];
    if (hit.y == 0) continue;
    if (shadedHit.y == 0 || hit.x != shadedHit.x || itemOf(hit) != itemOf(shadedHit)) {
      vec2 point = vec2(pixel % speck.size.x, pixel / speck.size.x) + sampleOffset(i, SAMPLES);
      interpolate(itemOf(hit), indexOf(hit), point, depthOf(hit));
      vec4 light = shaded(baseColour());
      colour = uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba));
      shadedHit = hit;
    }
    speck.colours.at[pixel * SAMPLES + i] = colour;
  }
}
