// Starts the view's depth target with what the hardware has drawn.
#include "per-pixel.glsl"
#include "view.glsl"
#include "attachments.glsl"
#include "attachment-ids.glsl"

layout(push_constant) uniform ImportConstants {
  int firstRow;
  int lastRow;
};

void main() {
  ivec2 pixel = threadPixel() + ivec2(0, firstRow);
  if (isOutside(pixel, uvec2(view.target.size.x, lastRow + 1))) return;
  for (int i = 0; i < SAMPLES; i++) {
    float depth = texelFetch(depthAttachment, pixel, i).r;
    if (view.target.idMask == 0) {
      view.target.words.at[firstSampleOf(pixel) + i] = floatBitsToUint(depth);
    } else {
      uvec2 ids = colourToIds(texelFetch(colourAttachment, pixel, i));
      Pairs(view.target.words).at[firstSampleOf(pixel) + i] = depth > 0.0 ? packVisibility(depth, ids.x, ids.y) : uvec2(0);
    }
  }
}
