// Starts the picture with the path tracer's colours, and the fog at the bound view's depths.
#include "per-pixel.glsl"
#include "screen.glsl"
#include "view.glsl"
#include "lighting.glsl"
#include "hdr.glsl"

layout(push_constant) uniform TracedPictureConstants {
  HdrPicture picture;
  Pairs colours;
};

void main() {
  ivec2 pixel = threadPixel();
  if (isOutside(pixel, view.target.size)) return;
  uint at = pixelIndex(pixel);
  float distance = length(positionFromDepth(pixel + 0.5, max(depthAt(at), 1e-12)));
  uvec2 colour = packColour(fogged(unpackColour(colours.at[at]), distance));
  picture.pixels.at[at] = colour;
  if (!IS_NULL(picture.samples)) picture.samples.at[at] = colour;
}
