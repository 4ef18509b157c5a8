// Clustered lighting: a fragment visits only the lights that reach its cluster, which is where three slices of the
// view meet. Include brdf.glsl first.
#include "area-lights.glsl"
#include "lamp-shadows.glsl"

// As in `ClusteredLights`.
const int SLICES = 64;

// Where the masks of a point's three slices start.
uvec3 slicesOf(vec3 point) {
  vec3 depthSlicing = light.punctual.depthSlicing;
  float slice = log(1.0 + max(dot(point, frame.forward) - depthSlicing.x, 0.0) * depthSlicing.y) * depthSlicing.z;
  ivec3 slices = roundToInt(min(floor(vec3(fragCoord / frame.size * SLICES, slice)), SLICES - 1));
  return (slices + ivec3(0, SLICES, 2 * SLICES)) * light.punctual.words;
}

vec3 lampLighting(uint index, PbrMaterial s, vec3 point, vec3 vertexNormal, vec3 toEye) {
  LightEntry entry = light.punctual.lights.at[index];
  vec3 toLight;
  float share = attenuationOf(entry, point, toLight);
  if (share > 0.0 && isAreaLight(entry)) {
    float formFactor;
    share = areaAttenuation(entry, point, s.normal, toLight, formFactor);
    s = withWiderLobes(s, formFactor / 4.0);
  }
  if (dot(toLight, s.normal) <= 0.0 && (!EXTENDED || dot(toLight, s.coatNormal) <= 0.0)) share = 0.0;
  LampShadow shadow = light.punctual.shadows.at[index];
  if (share > 0.0 && shadow.side > 0) {
    vec3 offset = point - entry.position;
    share *= isAreaLight(entry) ? softLampVisibility(shadow, offset, vertexNormal, sqrt(areaOf(entry) / PI))
        : lampVisibility(shadow, offset, vertexNormal, share * maxComponent(entry.colour) / PI);
  }
  vec3 reflected = vec3(0);
  if (share > 0.0) reflected = entry.colour * share * evaluateBrdf(s, toEye, toLight);
  return reflected;
}

// There must be some lights. Both loops are tested at the bottom: see the rule for loops in prelude.glsl.
vec3 clusteredLighting(PbrMaterial s, vec3 point, vec3 vertexNormal, vec3 toEye) {
  uvec3 slices = slicesOf(point);
  Uints masks = light.punctual.masks;
  vec3 sum = vec3(0);
  uint word = 0;
  do {
    uint mask = masks.at[slices.x + word] & masks.at[slices.y + word] & masks.at[slices.z + word];
    if (mask != 0) {
      do {
        // Scalarisation: told that all lanes take one light, lavapipe reads it once.
        uint bit = findLSB(LAVAPIPE ? subgroupBroadcastFirst(mask) : mask);
        if ((mask >> bit & 1) != 0) sum += lampLighting(32 * word + bit, s, point, vertexNormal, toEye);
        mask &= ~(1 << bit);
      } while (mask != 0);
    }
  } while (++word < light.punctual.words);
  return sum;
}
