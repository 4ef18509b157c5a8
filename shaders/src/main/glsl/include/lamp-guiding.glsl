// Path guiding towards point lights. A torch on a wall puts half of its light on a spot a hand wide, which then
// lights the room. Few paths would find that spot by chance, and the clamp against fireflies would take most of what
// they bring. So some are aimed near a lamp. Include bsdf-sampling.glsl and light-sampling.glsl first.

// The share of a matt surface's paths that are guided, where all light is from point lights.
const float GUIDED_SHARE = 0.3;

// The density falls with the square of the distance from the lamp: from a core of this radius in metres, over a
// solid angle so many times the core's.
const float GUIDE_CORE = 0.04;
const float GUIDE_SPREAD = 256.0;

bool isPointLight(uint index) {
  LightEntry entry = TRACED.lights.at[index].entry;
  return TRACED.lights.at[index].triangles == 0 && entry.range > 0.0 && entry.spotScaleOffset.x == 0.0;
}

// One less the cosine of the core's angle.
float coreOf(vec3 offset) {
  return min(0.5 * GUIDE_CORE * GUIDE_CORE / max(dot(offset, offset), 1e-12), 2.0 / GUIDE_SPREAD);
}

vec3 sampleNearLamp(vec3 offset, vec2 random) {
  float away = coreOf(offset) * (pow(GUIDE_SPREAD + 1.0, random.x) - 1.0);
  return basisAround(safeNormalize(offset, vec3(0, 1, 0)))
      * vec3(sqrt(max(away * (2.0 - away), 0.0)) * onCircle(random.y), 1.0 - away);
}

float nearLampDensity(vec3 offset, vec3 direction) {
  vec3 chord = direction - safeNormalize(offset, vec3(0, 1, 0));
  float away = 0.5 * dot(chord, chord);
  float core = coreOf(offset);
  return away <= 1.001 * GUIDE_SPREAD * core ? 1.0 / (2.0 * PI * log(GUIDE_SPREAD + 1.0) * (away + core)) : 0.0;
}

// The weight of a direction by one-sample MIS, with the balance heuristic.
float guidingWeightIn(uint group, Bsdf b, vec3 point, float share, vec3 direction) {
  float own = max(bsdfDensity(b, direction) / (1.0 - b.lobes.w), 1e-20);
  float total = 1e-30;
  float gained = 0.0;
  uint i = TRACED.groups.at[group].first;
  uint end = TRACED.groups.at[group].end;
  do {
    LightEntry entry = TRACED.lights.at[i].entry;
    float weight = lightImportance(entry, TRACED.lights.at[i].radius, point, b.material.normal);
    total += weight;
    gained += isPointLight(i) ? weight * (nearLampDensity(entry.position - point, direction) - own) : 0.0;
  } while (++i < end);
  return own / (own + share * gained / total);
}

// May replace a direction that the BSDF has sampled by one near the light that was chosen at this point. Returns
// what to weigh the path by either way.
float guideTowardsLamps(LightChoice choice, Bsdf b, vec3 point, vec2 random, inout vec3 direction) {
  if (choice.weight == 0.0 || TRACED.groups.at[choice.group].hasPointLights == 0) return 1.0;
  float share = GUIDED_SHARE * b.lobes.x;
  if (chance(share, random.x) && isPointLight(choice.index)) {
    direction = sampleNearLamp(TRACED.lights.at[choice.index].entry.position - point, random);
  }
  // As in `chooseLight`, one group is a case of its own for lavapipe's sake.
  if (TRACED.groupCount == 1) return guidingWeightIn(0, b, point, share, direction);
  return guidingWeightIn(choice.group, b, point, share, direction);
}
