// Denoising, first step: from a pixel's sums to its guide, and to its light over albedo with its standard error.
#include "denoising.glsl"

uvec2 signalOf(vec4 sum, vec3 albedo) {
  vec4 mean = sum / samples;
  float brightness = luminance(mean.rgb);
  // One path says nothing of its variance, so its error is taken to be as large as itself.
  float variance = samples == 1 ? mean.w : max(mean.w - brightness * brightness, 0.0) / (samples - 1);
  vec3 light = mean.rgb / albedo;
  return packClamped(vec4(light, sqrt(variance) * luminance(light) / max(brightness, 1e-20)));
}

void main() {
  if (gl_GlobalInvocationID.x >= size.x) return;
  uint pixel = gl_GlobalInvocationID.y * size.x + gl_GlobalInvocationID.x;
  vec3 normal = sums.at[pixel].normal;
  guides.at[pixel] = DenoiserGuide(sums.at[pixel].position / max(sums.at[pixel].surfaces, 1.0),
      packSnorm4x8(vec4(normal / max(length(normal), 1e-20), 0)));
  vec3 albedo = albedoAt(pixel);
  target.at[pixel] = uvec4(signalOf(sums.at[pixel].direct, albedo), signalOf(sums.at[pixel].indirect, albedo));
}
