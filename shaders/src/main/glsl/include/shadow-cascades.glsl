// Cascaded shadow map lookup. Include lighting.glsl first.
#include "shadow-map.glsl"

float sunVisibility(vec3 point, vec3 vertexNormal) {
  vec3 here = light.shadows.toLightSpace * vec4(point, 1);
  // The filter and the offset below reach a few texels.
  float usable = 1.0 - 12.0 / light.shadows.side;
  uvec2 map = uvec2(0);
  vec2 centre, depth;
  float texel;
  uint i = light.shadows.count;
  // Tested at the bottom: see the rule for loops in prelude.glsl.
  do {
    Cascade cascade = light.shadows.cascades.at[--i];
    if (all(lessThan(abs(here.xy - cascade.centre), vec2(cascade.radius * usable)))) {
      map = uvec2(cascade.map);
      centre = cascade.centre;
      depth = cascade.depth;
      texel = cascade.texel;
    }
  } while (i > 0);
  if (map == uvec2(0)) return 1.0;

  // Normal-offset bias against shadow acne, larger where the light is more oblique.
  vec3 normalOffset = light.shadows.toLightSpace * vec4(vertexNormal, 0);
  here += texel * (0.5 + 1.5 * length(normalOffset.xy)) * normalOffset;
  return litShare(Uints(map), int(light.shadows.side), (here.xy - centre) / texel + 0.5 * light.shadows.side,
      here.z * depth.x + depth.y + 2e-7, 4);
}
