// Starts a render pass with the specks, sample by sample. It writes every one, which spares a clear.
#include "speck.glsl"

layout(constant_id = 0) const bool MULTISAMPLED = false;

uint sampleIndex() {
  uint pixel = uint(gl_FragCoord.y) * speck.size.x + uint(gl_FragCoord.x);
  return MULTISAMPLED ? 4 * pixel + gl_SampleID : pixel;
}

// Gives the fragment the depth of this sample's hit, which is 0 if there is none.
uvec2 takeHit() {
  uvec2 hit = speck.hits.at[sampleIndex()];
  gl_FragDepth = depthOf(hit);
  return hit;
}
