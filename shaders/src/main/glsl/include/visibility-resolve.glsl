// Resolves the visibility buffer into a render pass, sample by sample. It writes every one, which spares a
// clear.
#include "pixel.glsl"
#include "visibility-buffer.glsl"

layout(constant_id = 0) const bool MULTISAMPLED = false;

uint sampleIndex() {
  uvec2 coord = pixelWithin(raster.size);
  uint pixel = coord.y * raster.size.x + coord.x;
  return MULTISAMPLED ? 4 * pixel + gl_SampleID : pixel;
}

// Gives the fragment this sample's depth, which is 0 if it is empty, and returns the sample.
uvec2 resolveDepth() {
  uvec2 visible = raster.visibility.at[sampleIndex()];
  gl_FragDepth = unpackDepth(visible);
  return visible;
}
