// Next-event estimation: picks a lamp or an emissive surface, or the sun or the sky, for a shadow ray. Include
// traversal.glsl first.
#include "area-lights.glsl"

struct LightSample {
  vec3 toLight;
  float distance;
  // Over the probability of the sample.
  vec3 light;
  // By solid angle, for multiple importance sampling (MIS). It is 0 for a light that no path can hit.
  float density;
  // It is a lamp or the sun, whose light has little noise.
  bool isLamp;
};

const LightSample NO_LIGHT = LightSample(vec3(0, 1, 0), 0, vec3(0), 0, false);

// Reservoir sampling: `chosen` is the weight of the candidate that is held.
struct Reservoir {
  uint index;
  float chosen;
  float total;
};

void consider(inout Reservoir reservoir, uint index, float weight, inout float random) {
  reservoir.total += weight;
  if (weight > 0.0 && chance(weight / reservoir.total, random)) {
    reservoir.index = index;
    reservoir.chosen = weight;
  }
}

// Zero if none of a group's lights reaches the point.
float groupImportance(LightGroup group, vec3 point) {
  float outside = length(max(abs(point - group.centre) - group.extent, 0.0));
  return outside >= group.reach ? 0.0 : group.intensity / (outside * outside + 1.0);
}

// About the irradiance that a light gives a surface, if nothing is in the way.
float lightImportance(LightEntry entry, float radius, vec3 point, vec3 normal) {
  vec3 toLight;
  float attenuation = attenuationOf(entry, point, toLight);
  float size = radius / max(distance(entry.position, point), 1e-3);
  return luminance(entry.colour) * attenuation / (1.0 + size * size) * clamp(dot(normal, toLight) + size, 0.0, 1.0);
}

// A light, its group, and one over the probability of choosing it. That is 0 if no light reaches the point.
struct LightChoice {
  uint index;
  uint group;
  float weight;
};

LightChoice chooseInGroup(uint group, vec3 point, vec3 normal, inout float random) {
  uint i = TRACED.groups.at[group].first;
  uint end = TRACED.groups.at[group].end;
  Reservoir lights = Reservoir(i, 0, 0);
  do consider(lights, i, lightImportance(TRACED.lights.at[i].entry, TRACED.lights.at[i].radius, point, normal), random);
  while (++i < end);
  return LightChoice(lights.index, group, lights.chosen > 0.0 ? lights.total / lights.chosen : 0.0);
}

// First a group and then one of its lights, so that the time goes by the square root of their number.
LightChoice chooseLight(vec3 point, vec3 normal, inout float random) {
  // All lanes then read the same lights, which lavapipe does once.
  if (TRACED.groupCount == 1) return chooseInGroup(0, point, normal, random);
  Reservoir groups = Reservoir(0, 0, 0);
  uint i = 0;
  do consider(groups, i, groupImportance(TRACED.groups.at[i], point), random);
  while (++i < TRACED.groupCount);
  LightChoice choice = chooseInGroup(groups.index, point, normal, random);
  choice.weight *= groups.chosen > 0.0 ? groups.total / groups.chosen : 0.0;
  return choice;
}

// The sample of the place on an area light that lies so far along a direction.
LightSample areaLightSample(LightEntry entry, vec3 point, vec3 toLight, float distance) {
  float share = max(dot(toLight, entry.toLight), 1e-9) / max(distance * distance, 1e-12);
  vec3 arriving = entry.colour * share * rangeWindow(entry, entry.position - point);
  return LightSample(toLight, distance, arriving, 1.0 / (share * areaOf(entry)), true);
}

// The light of the area lights that a ray crosses before `limit`, weighted by MIS. They block nothing, and so are not
// in the BVH. The ray's direction was sampled with `density`, at a surface that lies `behind` its origin by so far.
vec3 areaLightsAlong(Ray ray, float limit, float behind, float density) {
  vec3 point = ray.origin - behind * ray.direction;
  vec3 sum = vec3(0);
  uint index = 0;
  do {
    LightGroup group = TRACED.groups.at[index];
    if (group.hasAreaLights != 0 && groupImportance(group, point) > 0.0) {
      uint i = group.first;
      do {
        LightEntry entry = TRACED.lights.at[i].entry;
        float cosine = dot(ray.direction, entry.toLight);
        float distance = dot(entry.position - point, entry.toLight) / max(cosine, 1e-9);
        vec2 place = (point - entry.position + distance * ray.direction) * axesOf(entry);
        if (cosine > 0.0 && distance > behind && distance < behind + limit && all(lessThan(abs(place), entry.halfSize))) {
          LightSample found = areaLightSample(entry, point, ray.direction, distance);
          sum += found.light * found.density * misWeight(density, found.density);
        }
      } while (++i < group.end);
    }
  } while (++index < TRACED.groupCount);
  return sum;
}

LightSample sampleLamp(LightEntry entry, vec3 point, vec2 random) {
  if (isAreaLight(entry)) {
    vec3 offset = entry.position - point + axesOf(entry) * ((2.0 * random - 1.0) * entry.halfSize);
    return areaLightSample(entry, point, offset / max(length(offset), 1e-20), length(offset));
  }
  vec3 toLight;
  float attenuation = attenuationOf(entry, point, toLight);
  return LightSample(toLight, entry.range > 0.0 ? distance(entry.position, point) : FAR, entry.colour * attenuation, 0, true);
}

// The density of a point on an emissive primitive once that is chosen. MIS leaves out the probability of
// that choice, which a path that hits the primitive could only find by visiting all lights again. That adds no bias,
// since the weights still sum to one.
float emitterDensity(uint primitive, uvec3 corners, vec3 face, vec3 toLight, float distance) {
  float share = length(faceNormal(placedCorners(mat4x3(1), corners))) / TRACED.primitives.at[primitive].area;
  return share * distance * distance / max(abs(dot(face, toLight)), 1e-20);
}

LightSample sampleEmitter(TracedLight emitter, vec3 point, vec2 random) {
  uvec3 corners = cornersOf(emitter.primitive, sampleCumulative(emitter.areas, 0, emitter.triangles, random.x));
  vec2 weights = sqrt(random.x) * vec2(random.y, 1.0 - random.y);
  mat4x3 world = frame.scene.instances.at[emitter.node].world;
  mat3 points = placedCorners(world, corners);
  vec3 offset = world[3] - point + points * barycentricsOf(weights);
  float distance = max(length(offset), 1e-20);
  vec3 face = faceNormal(points);

  interpolateUnplaced(emitter.primitive, corners, weights);
  vec3 radiance = PRIMITIVE.emissive * light.exposure;
  if (TEXTURED) radiance *= sampleTexture(MATERIAL.emissiveMap).rgb;
  if (MASKED) radiance *= coverageOf(TRACED.primitives.at[emitter.primitive].alphaMode, baseColour().a);
  bool front = dot(face, offset) < 0.0 != (frame.scene.instances.at[emitter.node].mirrored != 0);
  if (!front && PRIMITIVE.doubleSided == 0) return NO_LIGHT;
  float density = emitterDensity(emitter.primitive, corners, face, offset / distance, distance);
  return LightSample(offset / distance, 0.999 * distance, radiance / max(density, 1e-20), max(density, 1e-20), false);
}

LightSample sampleLocalLight(LightChoice choice, vec3 point, bool withLamps, vec2 random) {
  TracedLight chosen = TRACED.lights.at[choice.index];
  if (choice.weight == 0.0 || (!withLamps && chosen.triangles == 0)) return NO_LIGHT;
  LightSample result =
      chosen.triangles > 0 ? sampleEmitter(chosen, point, random) : sampleLamp(chosen.entry, point, random);
  result.light *= choice.weight;
  return result;
}

// The density with which `sampleDistantLight` picks a direction of the sky.
float skyDensity(vec3 direction) {
  vec2 uv = equirectangularUv(toEnvironmentSpace(direction));
  uvec2 size = TRACED.skyRows * uvec2(2, 1);
  uvec2 cell = min(uvec2(uv * size), size - 1);
  uint at = size.y + 1 + cell.y * (size.x + 1) + cell.x;
  float share = (TRACED.sky.at[cell.y + 1] - TRACED.sky.at[cell.y]) * (TRACED.sky.at[at + 1] - TRACED.sky.at[at]);
  return TRACED.skyShare * share * size.x * size.y / (2.0 * PI * PI * max(length(direction.xz), 1e-6));
}

LightSample sampleDistantLight(bool withSun, vec2 random) {
  if (!chance(TRACED.skyShare, random.x)) {
    return withSun ? LightSample(light.toSun, FAR, light.sunlight / (1.0 - TRACED.skyShare), 0, true) : NO_LIGHT;
  }
  uvec2 size = TRACED.skyRows * uvec2(2, 1);
  uint row = sampleCumulative(TRACED.sky, 0, size.y, random.x);
  uint column = sampleCumulative(TRACED.sky, size.y + 1 + row * (size.x + 1), size.x, random.y);
  vec3 direction = equirectangularDirection((uvec2(column, row) + random.yx) / size);
  direction.xz *= mat2(light.rotation, -light.rotation.y, light.rotation.x);
  float density = skyDensity(direction);
  return density > 0.0 ? LightSample(direction, FAR, sampleEnvironment(direction, 0) / density, density, false) : NO_LIGHT;
}
