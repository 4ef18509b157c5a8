// The light that lamps give each sensor directly. Every lamp that matters gets shadow rays of its own, by its share
// of the light, so this has no noise to filter and shadows stay sharp.
#include "traced-scene.glsl"

struct LampSums {
  vec3 irradiance;
  // The sum of the directions to the lamps, each as long as the luminance that arrives from it; and of those lengths.
  vec3 vector;
  float total;
  // The share of the sensor that the sun reaches.
  float sun;
};

ARRAY(LampTotals, LampSums);

layout(push_constant) uniform LampConstants {
  TracedScenes scenes;
  Sensors sensors;
  LampTotals sums;
  uint first;
  uint count;
  // For a lamp that gives all of the light.
  uint rays;
  // No lamp is brighter than it is at this distance.
  float nearest;
};

#include "traversal.glsl"
#include "light-sampling.glsl"

// A lamp with a smaller share of the light is only sampled by chance.
const float CERTAIN_SHARE = 1.0 / 128.0;

// An area light gets so many times the rays, since its shadows are wide.
const uint AREA_RAYS = 16;

Sensor sensor;
LampSums sum = LampSums(vec3(0), vec3(0), 0, 0);

// A point of the texel, on the sides where the surface goes on.
vec3 pointOn(vec2 random) {
  vec4 open = vec4(uvec4(sensor.open) >> uvec4(0, 1, 2, 3) & 1);
  vec2 place = 0.5 * mix(-open.zw, open.xy, random);
  return sensor.position + place.x * sensor.u + place.y * sensor.v;
}

void addLamp(LightEntry entry, float share, uint seed) {
  float probability = min(share / CERTAIN_SHARE, 1.0);
  if (!(unitFloat(hash(seed)) < probability)) return;
  uint taken = uint(ceil(share * rays)) * (isAreaLight(entry) ? AREA_RAYS : 1);
  uint i = 0;
  do {
    vec3 point = pointOn(taken == 1 ? vec2(0.5) : sobol(i, seed));
    LightSample lamp = sampleLamp(entry, point, sobol(i, ~seed));
    float cosine = dot(sensor.normal, lamp.toLight);
    if (cosine > 0.0 && maxComponent(lamp.light) > 0.0) {
      float closeness = min(lamp.distance / nearest, 1.0);
      vec3 arriving = lamp.light * transmittance(Ray(point, lamp.toLight), lamp.distance)
          * (closeness * closeness / (taken * probability));
      sum.irradiance += arriving * cosine;
      sum.vector += luminance(arriving) * lamp.toLight;
      sum.total += luminance(arriving);
    }
  } while (++i < taken);
}

float importanceOf(uint index) {
  TracedLight lamp = TRACED.lights.at[index];
  return lamp.triangles > 0 ? 0.0 : lightImportance(lamp.entry, lamp.radius, sensor.position, sensor.normal);
}

void main() {
  uint thread = first + gl_GlobalInvocationID.x;
  if (thread >= count) return;
  sensor = sensors.at[thread];
  // The first round sums the lamps' importance, and the second samples them.
  float whole = 0.0;
  uint step = 0;
  do {
    LightGroup group = TRACED.groups.at[step % TRACED.groupCount];
    if (groupImportance(group, sensor.position) > 0.0) {
      uint i = group.first;
      do {
        float importance = importanceOf(i);
        if (step < TRACED.groupCount) whole += importance;
        else if (importance > 0.0) addLamp(TRACED.lights.at[i].entry, importance / whole, hash(thread) + i);
      } while (++i < group.end);
    }
  } while (++step < 2 * TRACED.groupCount);
  if (maxComponent(light.sunlight) > 0.0 && dot(sensor.normal, light.toSun) > 0.0) {
    uint taken = (rays + 3) / 4;
    uint i = 0;
    do sum.sun += luminance(transmittance(Ray(pointOn(sobol(i, thread)), light.toSun), FAR)) / taken;
    while (++i < taken);
  }
  sums.at[thread] = sum;
}
