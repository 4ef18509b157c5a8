// Cascaded shadow map lookup, with 3 x 3 percentage-closer filtering (PCF). Include lighting.glsl first.

// The cascades, side by side from the finest.
layout(set = 1, binding = 4) uniform sampler2DShadow shadowMap;

float sunVisibility(vec3 point, vec3 vertexNormal) {
  vec3 here = light.shadows.toLightSpace * vec4(point, 1);
  uint count = light.shadows.count;
  // The filter and the offset below reach a few texels, which must not be the next cascade's.
  float usable = 1.0 - 12.0 / light.shadows.side;
  Cascade finest = Cascade(vec2(0), 0);
  float index = 0;
  uint i = count;
  // Tested at the bottom: see the rule for loops in prelude.glsl.
  do {
    Cascade cascade = light.shadows.cascades.at[--i];
    if (all(lessThan(abs(here.xy - cascade.centre), vec2(cascade.radius * usable)))) {
      finest = cascade;
      index = i;
    }
  } while (i > 0);
  if (finest.radius == 0.0) return 1.0;

  // Normal-offset bias against shadow acne, larger where the light is more oblique.
  vec3 normalOffset = light.shadows.toLightSpace * vec4(vertexNormal, 0);
  float texel = 2.0 * finest.radius / light.shadows.side;
  here += texel * (0.5 + 1.5 * length(normalOffset.xy)) * normalOffset;
  vec2 uv = ((here.xy - finest.centre) / finest.radius * 0.5 + vec2(0.5 + index, 0.5)) / vec2(count, 1);
  vec2 step = 1.0 / (light.shadows.side * vec2(count, 1));
  float depth = here.z * light.shadows.depth.x + light.shadows.depth.y + 2e-7;
  float sum = 0.0;
  for (int i = 0; i < 9; i++) {
    sum += textureLod(shadowMap, vec3(uv + vec2(i % 3 - 1, i / 3 - 1) * step, depth), 0);
  }
  return sum / 9.0;
}
