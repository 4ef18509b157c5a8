// The shadows of point, spot and area lights. Include lighting.glsl first.
#include "shadow-map.glsl"

// The edge of a shadow in light under this share of white is too faint to be worth filtering.
const float FAINT = 1.0 / 128.0;

// `offset` is from the lamp to the point, and `brightness` is the most that the lamp can add there.
float lampVisibility(LampShadow shadow, vec3 offset, vec3 vertexNormal, float brightness) {
  // Normal-offset bias against shadow acne, larger where the light is more oblique.
  float distance = length(offset);
  float cosine = dot(offset, vertexNormal) / distance;
  offset += vertexNormal * (shadow.texel * distance * (0.5 + 1.5 * sqrt(max(1.0 - cosine * cosine, 0.0))));

  vec3 here = offset * mat3(shadow.x, shadow.y, shadow.z);
  vec3 size = abs(here);
  uint axis = size.z >= max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
  here = axis == 2 ? here : axis == 1 ? here.zxy : here.yzx;
  uvec2 map = shadow.faces.at[2 * axis + uint(here.z < 0.0)];
  if (map == uvec2(0)) return 1.0;

  float perDistance = 1.0 / abs(here.z);
  // Each face reaches two texels into its neighbours, for the filter.
  vec2 point = here.xy * perDistance * (0.5 * int(shadow.side) - 2.0) + 0.5 * int(shadow.side);
  float depth = shadow.depth.x * perDistance * (1.0 + 1e-5) + shadow.depth.y;
  if (brightness < FAINT) {
    ivec2 texel = roundToInt(point - 0.5);
    return float(depth >= uintBitsToFloat(Uints(map).at[texel.y * shadow.side + texel.x]));
  }
  return litShare(Uints(map), int(shadow.side), point, depth, 3);
}
