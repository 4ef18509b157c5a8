// Denoising, last step: puts albedo and emission back, and writes the colours and depths that a frame starts from.
#include "denoising.glsl"

void main() {
  if (gl_GlobalInvocationID.x >= size.x) return;
  uint pixel = gl_GlobalInvocationID.y * size.x + gl_GlobalInvocationID.x;
  uvec4 signal = source.at[pixel];
  vec3 reflected = (unpackColour(signal.xy).rgb + unpackColour(signal.zw).rgb) * albedoAt(pixel);
  vec4 emitted = sums.at[pixel].emitted / samples;
  colours.at[pixel] = packClamped(vec4(reflected + emitted.rgb, clamp(emitted.a, 0.0, 1.0)));
  depths.at[pixel] = clamp(sums.at[pixel].depth, 0.0, 1.0);
}
