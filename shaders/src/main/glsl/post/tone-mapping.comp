// Bloom, tone mapping, compositing over the background, and sRGB encoding.
#include "per-pixel.glsl"
#include "hdr.glsl"
#include "bloom.glsl"
#include "screen.glsl"
#include "lighting.glsl"

layout(constant_id = 0) const bool TONE_MAP = true;
layout(constant_id = 1) const bool SKY = true;
layout(constant_id = 2) const bool PREMULTIPLIED_BGRA = true;
layout(constant_id = 3) const bool TONE_MAP_SKY = true;

layout(push_constant) uniform ToneMapConstants {
  // In sRGB, and either opaque or all zero.
  vec4 background;
  Pairs pixels;
  Uints bytes;
  // Its texels are null if there is none.
  BloomLevel bloom;
};

// In metres. The sky is as foggy as what is this far away.
const float SKY_DISTANCE = 100.0;

// Khronos PBR Neutral, which leaves base colours as they are until they near white.
vec3 toneMap(vec3 colour) {
  const float KNEE = 0.76;
  const float DESATURATION = 0.15;
  float least = minComponent(colour);
  colour -= least < 0.08 ? least - 6.25 * least * least : 0.04;
  float peak = maxComponent(colour);
  if (peak < KNEE) return colour;
  float mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return mix(vec3(mapped), colour * (mapped / peak), 1.0 / (DESATURATION * (peak - mapped) + 1.0));
}

vec3 backdrop(vec2 point, vec3 glow) {
  vec3 direction = rayThrough(point).direction;
  vec3 sky = sampleEnvironment(direction, 0);
  if (direction.y > 0.0) sky += light.sunlight * 4.0 * smoothstep(0.99985, 0.99995, dot(direction, light.toSun));
  if (light.fogDensity > 0.0) sky = fogged(vec4(sky, 1), SKY_DISTANCE).rgb;
  sky += glow;
  return TONE_MAP_SKY ? toneMap(sky) : min(sky, 1.0);
}

// Under half a step of noise, which breaks up the bands in the sky's gradient.
float dither(vec2 point) {
  return (fract(dot(point, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

void main() {
  ivec2 pixel = threadPixel();
  if (isOutside(pixel, roundToInt(frame.size))) return;
  vec4 drawn = unpackColour(pixels.at[pixelIndex(pixel)]);
  vec3 glow = vec3(0);
  if (!IS_NULL(bloom.texels)) glow = upsampleBloom(bloom, pixel);
  vec3 colour = vec3(0);
  if (drawn.a > 0.0) {
    colour = max(drawn.rgb / drawn.a, 0.0) + glow;
    if (TONE_MAP) colour = toneMap(colour);
  }

  float showing = (SKY ? 1.0 : background.a) * (1.0 - drawn.a);
  float alpha = drawn.a + showing;
  if (showing > 0.0) {
    vec3 behind = SKY ? backdrop(pixel + 0.5, glow) : toLinear(background.rgb) + glow;
    colour = colour * drawn.a + behind * showing;
  }

  colour = toSrgb(min(colour, 1.0));
  if (SKY) colour += dither(pixel + 0.5) * showing;
  ivec4 rounded = roundToInt(255.0 * clamp(vec4(PREMULTIPLIED_BGRA ? colour.bgr * alpha : colour, alpha), 0.0, 1.0));
  bytes.at[pixelIndex(pixel)] = rounded.x | rounded.y << 8 | rounded.z << 16 | rounded.w << 24;
}
