// Starts a render pass with the specks, sample by sample. It writes every one, which spares a clear.
#include "pixel.glsl"
#include "speck.glsl"

layout(constant_id = 0) const bool MULTISAMPLED = false;

uint sampleIndex() {
  uvec2 place = pixelWithin(speck.size);
  uint pixel = place.y * speck.size.x + place.x;
  return MULTISAMPLED ? 4 * pixel + gl_SampleID : pixel;
}

// Gives the fragment the depth of this sample's hit, which is 0 if there is none.
uvec2 takeHit() {
  uvec2 hit = speck.hits.at[sampleIndex()];
  gl_FragDepth = depthOf(hit);
  return hit;
}
