// Puts each sample of the forward pass over the opaque surface's, and resolves them.
#include "per-pixel.glsl"
#include "screen.glsl"
#include "attachments.glsl"
#include "hdr.glsl"

layout(push_constant) uniform CompositeConstants {
  HdrPicture picture;
};

void main() {
  ivec2 pixel = threadPixel();
  if (isOutside(pixel, uvec2(frame.size))) return;
  vec4 front[SAMPLES];
  // What writes its depth hides the opaque surface, and its alpha lets only the background through.
  bool hides[SAMPLES];
  bool drawn = false;
  for (int i = 0; i < SAMPLES; i++) {
    front[i] = texelFetch(colourAttachment, pixel, i);
    hides[i] = texelFetch(depthAttachment, pixel, i).r > 0.0;
    drawn = drawn || hides[i] || front[i] != vec4(0);
  }
  if (!drawn) return;
  vec4 sum = vec4(0);
  for (int i = 0; i < SAMPLES; i++) {
    sum += hides[i] ? front[i] : over(front[i], unpackColour(picture.samples.at[pixelIndex(pixel) * SAMPLES + i]));
  }
  picture.pixels.at[pixelIndex(pixel)] = packColour(sum / SAMPLES);
}
