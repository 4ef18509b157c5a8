// The frame's lighting uniforms, pre-exposed, and the lookups in the environment map.

#include "colour.glsl"

const float PI = 3.14159265;

// Diffuse irradiance as spherical harmonics, multiplied out into a polynomial in the normal.
struct IrradianceSh {
  vec3 constant;
  vec3 x;
  vec3 y;
  vec3 z;
  vec3 xy;
  vec3 yz;
  vec3 zx;
  vec3 xx;
  vec3 yy;
};

// A shadow cascade: a square whose centre is in light space. `depth` is a scale and an offset, from Z there to the
// map's depth.
struct Cascade {
  Uints map;
  vec2 centre;
  vec2 depth;
  float radius;
  float texel;
};

// A directional light has a range of 0. `spotScaleOffset` applies to the cosine off the light's axis.
// `halfSize` is 0 unless it is an area light, whose width lies along `across`.
struct LightEntry {
  vec3 position;
  float range;
  vec3 colour;
  vec3 toLight;
  vec2 spotScaleOffset;
  vec3 across;
  vec2 halfSize;
};

layout(buffer_reference, buffer_reference_align = 8) buffer Cascades { Cascade at[]; };
ARRAY(Lights, LightEntry);

// The sun's cascades, from the finest.
struct ShadowData {
  Cascades cascades;
  mat4x3 toLightSpace;
  uint count;
  uint side;
};

// A lamp's shadow maps: the faces of a cube around it, or one face for a narrow spot. `faces` has an address for
// +X, -X, +Y, -Y, +Z and -Z, which is null for one that no pixel needs.
struct LampShadow {
  Pairs faces;
  // To the cube's space, stretched so that a face spans from -1 to 1 at a distance of 1.
  vec3 x;
  vec3 y;
  vec3 z;
  // A depth is `depth.x` over the distance, plus `depth.y`.
  vec2 depth;
  // A texel's width at a distance of 1.
  float texel;
  // 0 for a light without shadows.
  uint side;
  uint padding;
};

layout(buffer_reference, buffer_reference_align = 8) buffer LampShadows { LampShadow at[]; };

// The view is cut into slices along X, Y and depth. `masks` has `words` words for each slice of each, with a bit
// for each light that reaches into it.
struct LightClusters {
  Lights lights;
  LampShadows shadows;
  Uints masks;
  vec3 depthSlicing;
  uint words;
};

layout(set = 1, binding = 2) uniform LightData {
  ShadowData shadows;
  LightClusters punctual;
  IrradianceSh irradiance;
  // The cosine and sine of the environment's rotation.
  vec2 rotation;
  float environmentIntensity;
  // The level of the environment that the roughest surface would reflect.
  float roughestLevel;
  vec3 toSun;
  vec3 sunlight;
  float exposure;
  // The environment shows where nothing is drawn.
  uint skyBackground;
  uint debugView;
  vec3 ambient;
  vec3 fogColour;
  // By the metre. It is 0 where there is no fog.
  float fogDensity;
} light;

layout(set = 1, binding = 3) uniform sampler2D environment;

vec2 onCircle(float turns) {
  return vec2(cos(2.0 * PI * turns), sin(2.0 * PI * turns));
}

vec3 toEnvironmentSpace(vec3 direction) {
  vec2 level = mat2(light.rotation, -light.rotation.y, light.rotation.x) * direction.xz;
  return vec3(level.x, direction.y, level.y);
}

vec2 equirectangularUv(vec3 d) {
  return vec2(atan(d.z, d.x + 1e-20) / (2.0 * PI) + 0.5, acos(clamp(d.y, -1.0, 1.0)) / PI);
}

vec3 sampleEnvironment(vec3 direction, float level) {
  return textureLod(environment, equirectangularUv(toEnvironmentSpace(direction)), level).rgb * light.environmentIntensity;
}

vec3 diffuseIrradiance(vec3 normal) {
  vec3 n = toEnvironmentSpace(normal);
  IrradianceSh a = light.irradiance;
  vec3 sum = a.constant + n.x * (a.x + a.xx * n.x + a.xy * n.y) + n.y * (a.y + a.yy * n.y + a.yz * n.z)
      + n.z * (a.z + a.zx * n.x);
  return max(sum, 0.0) * light.environmentIntensity + light.ambient;
}

float mattShare(float roughness) {
  return smoothstep(0.75, 0.95, roughness);
}

// The specular environment for a roughness. The roughest is the diffuse irradiance, so a matt surface needs no
// lookup.
vec3 prefilteredEnvironment(vec3 direction, float roughness, vec3 ambient) {
  float matt = mattShare(roughness);
  if (matt == 1.0) return ambient;
  return mix(sampleEnvironment(direction, light.roughestLevel + 2.0 * log2(roughness)), ambient, matt);
}

// How a light fades out towards its range, at an offset from it.
float rangeWindow(LightEntry entry, vec3 offset) {
  float ratio2 = dot(offset, offset) / (entry.range * entry.range);
  return max(1.0 - ratio2 * ratio2, 0.0);
}

// The share of a light's intensity that arrives at a point, if nothing is in the way. For an area light it is only
// an estimate, but it is 0 wherever the exact value is.
float attenuationOf(LightEntry entry, vec3 point, out vec3 toLight) {
  toLight = entry.toLight;
  if (entry.range == 0.0) return 1.0;
  vec3 offset = entry.position - point;
  float squared = max(dot(offset, offset), 1e-6);
  toLight = offset * inversesqrt(squared);
  float cone = clamp(dot(toLight, entry.toLight) * entry.spotScaleOffset.x + entry.spotScaleOffset.y, 0.0, 1.0);
  return cone * cone * rangeWindow(entry, offset) / squared;
}

// Exponential fog, over a colour with premultiplied alpha.
vec4 fogged(vec4 colour, float distance) {
  return vec4(mix(light.fogColour * colour.a, colour.rgb, exp(-light.fogDensity * distance)), colour.a);
}
