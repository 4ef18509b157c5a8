// The shadows of point, spot and area lights. Include lighting.glsl first.
#include "shadow-map.glsl"

// The edge of a shadow in light under this share of white is too faint to be worth filtering.
const float FAINT = 1.0 / 128.0;

// A soft shadow's taps: those that look for blockers, and then those that filter.
const uint SEARCH_TAPS = 12;
const uint FILTER_TAPS = 24;

// A point in one of a lamp's maps, in texels. The map is null if no pixel needs that face.
struct ShadowPoint {
  uvec2 map;
  vec2 texel;
  float depth;
};

// `offset` is from the lamp to the point.
ShadowPoint shadowPointAt(LampShadow shadow, vec3 offset, vec3 vertexNormal) {
  // Normal-offset bias against shadow acne, larger where the light is more oblique.
  float distance = length(offset);
  float cosine = dot(offset, vertexNormal) / distance;
  offset += vertexNormal * (shadow.texel * distance * (0.5 + 1.5 * sqrt(max(1.0 - cosine * cosine, 0.0))));

  vec3 here = offset * mat3(shadow.x, shadow.y, shadow.z);
  vec3 size = abs(here);
  uint axis = size.z >= max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
  here = axis == 2 ? here : axis == 1 ? here.zxy : here.yzx;
  float perDistance = 1.0 / abs(here.z);
  // Each face reaches two texels into its neighbours, for the filter.
  return ShadowPoint(shadow.faces.at[2 * axis + uint(here.z < 0.0)],
      here.xy * perDistance * (0.5 * int(shadow.side) - 2.0) + 0.5 * int(shadow.side),
      shadow.depth.x * perDistance * (1.0 + 1e-5) + shadow.depth.y);
}

float storedDepth(LampShadow shadow, ShadowPoint point) {
  ivec2 texel = roundToInt(point.texel - 0.5);
  return uintBitsToFloat(Uints(point.map).at[texel.y * shadow.side + texel.x]);
}

// `brightness` is the most that the lamp can add at the point.
float lampVisibility(LampShadow shadow, vec3 offset, vec3 vertexNormal, float brightness) {
  ShadowPoint point = shadowPointAt(shadow, offset, vertexNormal);
  if (point.map == uvec2(0)) return 1.0;
  if (brightness < FAINT) return float(point.depth >= storedDepth(shadow, point));
  return litShare(Uints(point.map), int(shadow.side), point.texel, point.depth, 3);
}

// Percentage-closer soft shadows (PCSS) from a light of this radius. The taps lie on a spiral in the surface's own
// plane, so a wide filter needs no more bias, and crosses from face to face.
float softLampVisibility(LampShadow shadow, vec3 offset, vec3 vertexNormal, float radius) {
  vec3 tangent = normalize(cross(vertexNormal, abs(vertexNormal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  mat2x3 plane = mat2x3(tangent, cross(vertexNormal, tangent));
  vec2 spoke = onCircle(fract(dot(fragCoord, vec2(0.7548777, 0.5698403))));
  float distance = length(offset);
  // Over the taps that are blocked: the gaps between blocker and surface, as shares of the distance, and their count.
  vec2 blockers = vec2(0);
  float reach = radius;
  uint i = 0;
  do {
    if (i == SEARCH_TAPS) {
      if (blockers.y == 0.0) return 1.0;
      // A filter that was wider than the gap would let light under a wall.
      float gap = blockers.x / blockers.y;
      reach = max(min(min(gap / (1.0 - gap), 1.0) * radius, 0.5 * gap * distance), shadow.texel * distance);
      blockers = vec2(0);
    }
    float share = i < SEARCH_TAPS ? float(i) / SEARCH_TAPS : (i - SEARCH_TAPS + 0.5) / FILTER_TAPS;
    ShadowPoint point = shadowPointAt(shadow, offset + plane * spoke * (reach * sqrt(share)), vertexNormal);
    if (point.map != uvec2(0)) {
      float stored = storedDepth(shadow, point);
      if (stored > point.depth) blockers += vec2(1.0 - (point.depth - shadow.depth.y) / (stored - shadow.depth.y), 1);
    }
    // By the golden angle.
    spoke = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * spoke;
  } while (++i < SEARCH_TAPS + FILTER_TAPS);
  return 1.0 - blockers.y / FILTER_TAPS;
}
