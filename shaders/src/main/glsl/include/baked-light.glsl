// Looks up baked light, as docs/baked-light-format.md describes it. Its images are plain words in buffers, and are
// filtered here. Include lighting.glsl first.

// A reflection probe, in the scene's space.
struct BakedRoom {
  vec3 eye;
  vec3 low;
  vec3 high;
};

ARRAY(BakedRooms, BakedRoom);

struct BakeData {
  Uints ambient;
  Uints direct;
  Uints direction;
  Uints sight;
  Uints probes;
  Uints reflections;
  // For each node up to `placeCount`, the texel at which its lightmap UVs are 0, plus one; or 0 if it has none.
  Uints places;
  BakedRooms rooms;
  uvec2 atlasSize;
  vec3 gridOrigin;
  float gridSpacing;
  // The probes along each axis, and in all.
  uvec4 gridCounts;
  uint placeCount;
  uint roomCount;
  uint reflectionWidth;
};

layout(buffer_reference, buffer_reference_align = 8) buffer Bakes { BakeData at[1]; };

#define BAKE Bakes(frame.scene.bake).at[0]

const uint NO_LIGHTMAP = ~0u;

uint lightmapPlaceOf(uint node) {
  return node < BAKE.placeCount ? BAKE.places.at[min(node, BAKE.placeCount - 1)] - 1 : NO_LIGHTMAP;
}

// The light at a point, pre-exposed: what a white surface sends back of all that has bounced, and the lamps as one
// directional light. `focus` is 1 if that is a single lamp.
struct BakedSample {
  vec3 ambient;
  vec3 direct;
  vec3 toLight;
  float focus;
  // The share of the sun that arrives, for a picture that has no shadow maps.
  float sun;
};

vec3 unpackRgbe(uint word) {
  return vec3(word & 255, word >> 8 & 255, word >> 16 & 255) * uintBitsToFloat(max(word >> 24, 10) - 9 << 23);
}

// While samples are summed, `toLight` is as long as the light is bright, so that it is the irradiance that is
// interpolated.
void addSample(inout BakedSample sum, vec3 ambient, uint direct, uint direction, float weight) {
  vec3 colour = weight * unpackRgbe(direct);
  vec3 way = unpackUnorm4x8(direction).xyz;
  float spread = (direction >> 28) / 15.0;
  float brightness = dot(colour, vec3(1));
  sum.ambient += weight * ambient;
  sum.direct += colour;
  sum.toLight += brightness * normalize(way - 128.0 / 255.0 + vec3(0, 1e-9, 0));
  sum.focus += brightness * (1.0 - spread * spread * spread * spread);
  sum.sun += weight * (direction >> 24 & 15) / 15.0;
}

BakedSample finishSample(BakedSample sum, float total) {
  float brightness = max(dot(sum.direct, vec3(1)), 1e-18);
  vec3 way = sum.toLight / brightness;
  float agreement = max(length(way), 1e-6);
  float scale = light.exposure / total;
  return BakedSample(sum.ambient * scale, sum.direct * (agreement * scale), way / agreement,
      min(agreement * sum.focus / brightness, 1.0), sum.sun / total);
}

// 1 if a texel sees a point that is so far away in one of its quadrants, and next to nothing if a wall is between.
float texelVisibility(uint sight, uint quadrant, uvec2 corner, vec2 apart) {
  vec2 root = vec2(sight >> 1 + 16 * corner.x & 127, sight >> 9 + 16 * corner.y & 127) / 127.0;
  vec2 shares = apart / (8.0 * root * root + 1e-6);
  float share = (sight >> 8 * quadrant & 1) != 0 ? max(shares.x, shares.y) : shares.x + shares.y;
  // A texel inside a solid has its darkest neighbour's light, for a wedge that no other texel sees.
  return sight == 0 ? 1e-3 : exp2(-80.0 * clamp(share - 1.0, 0.0, 1.0));
}

// `texel` has whole numbers at texel centres.
BakedSample sampleLightmap(vec2 texel) {
  // Charts have no gutters, so rounding must not reach past one's last texel.
  texel = round(texel * 64.0) / 64.0;
  uvec4 pixels;
  vec4 weights;
  for (uint i = 0; i < 4; i++) {
    uvec2 corner = uvec2(i + 1 >> 1 & 1, i >> 1);
    uvec2 place = min(uvec2(texel) + corner, BAKE.atlasSize - 1);
    vec2 apart = abs(fract(texel) - corner);
    pixels[i] = place.y * BAKE.atlasSize.x + place.x;
    weights[i] = (1.0 - apart.x) * (1.0 - apart.y) * texelVisibility(BAKE.sight.at[pixels[i]], i, corner, apart);
  }
  weights /= dot(weights, vec4(1));
  BakedSample sum = BakedSample(vec3(0), vec3(0), vec3(0), 0, 0);
  for (uint i = 0; i < 4; i++) {
    uint at = pixels[i];
    addSample(sum, unpackRgbe(BAKE.ambient.at[at]), BAKE.direct.at[at], BAKE.direction.at[at], weights[i]);
  }
  return finishSample(sum, 1.0);
}

// Interpolates the eight probes around a point, leaving out those that a wall hides from it along any axis.
BakedSample sampleProbes(vec3 point, vec3 normal) {
  uvec4 counts = BAKE.gridCounts;
  vec3 place = clamp((point - BAKE.gridOrigin) / BAKE.gridSpacing + 0.1 * normal, vec3(0), counts.xyz - 1.001);
  uvec3 faces = (uvec3(0, 2, 4) + uvec3(lessThan(normal, vec3(0)))) * counts.w;
  BakedSample sum = BakedSample(vec3(0), vec3(0), vec3(0), 0, 0);
  float total = 0.0;
  uint i = 0;
  do {
    uvec3 corner = uvec3(i, i >> 1, i >> 2) & 1;
    uvec3 cell = uvec3(place) + corner;
    uint probe = (cell.z * counts.y + cell.y) * counts.x + cell.x;
    vec3 apart = abs(place - cell);
    vec4 ahead = unpackUnorm4x8(BAKE.probes.at[8 * counts.w + probe]);
    vec3 sight = mix(ahead.xyz, unpackUnorm4x8(BAKE.probes.at[9 * counts.w + probe]).xyz, bvec3(corner)) * 1.275;
    vec3 seen = clamp(10.0 * (sight - apart), 0.0, 1.0);
    vec3 nearness = 1.001 - apart;
    // Where none sees it, any will do that is not inside a solid.
    float weight = nearness.x * nearness.y * nearness.z * (seen.x * seen.y * seen.z + 1e-9 * ahead.w + 1e-12);
    mat3 cube = mat3(unpackRgbe(BAKE.probes.at[faces.x + probe]), unpackRgbe(BAKE.probes.at[faces.y + probe]),
        unpackRgbe(BAKE.probes.at[faces.z + probe]));
    addSample(sum, cube * (normal * normal), BAKE.probes.at[6 * counts.w + probe],
        BAKE.probes.at[7 * counts.w + probe], weight);
    total += weight;
  } while (++i < 8);
  return finishSample(sum, total);
}

// The smallest room that a surface faces into; `roomCount` if there is none.
uint roomAround(vec3 point, vec3 normal) {
  vec3 inFront = point + 0.25 * BAKE.gridSpacing * normal;
  uint found = BAKE.roomCount;
  uint i = BAKE.roomCount;
  // There is an empty room after the last, so that this can be tested at the bottom.
  do {
    vec3 outside = max(BAKE.rooms.at[i].low - inFront, inFront - BAKE.rooms.at[i].high);
    if (maxComponent(outside) < 0.2 * BAKE.gridSpacing) found = i;
  } while (i-- > 0);
  return found;
}

vec3 sampleRoom(uint room, vec2 uv, uint level) {
  uint width = BAKE.reflectionWidth;
  ivec2 size = ivec2(width, width / 2) >> level;
  uint corner = room * width * width * 3 / 4 + (level == 0 ? 0 : width * width / 2 + width - 2 * size.x);
  vec2 texel = uv * size - 0.5;
  vec3 sum = vec3(0);
  for (int i = 0; i < 4; i++) {
    ivec2 place = ivec2(floor(texel)) + ivec2(i & 1, i >> 1);
    vec2 weights = 1.0 - abs(texel - place);
    uint at = corner + clamp(place.y, 0, size.y - 1) * width + (place.x & size.x - 1);
    sum += weights.x * weights.y * unpackRgbe(BAKE.reflections.at[at]);
  }
  return sum;
}

// What a surface reflects along a direction: its room, projected on that room's box, or else the sky. Either is
// dimmed where the surface gets less light than the probe or the open sky would give it, as under a table.
vec3 bakedReflection(vec3 point, vec3 normal, vec3 direction, float roughness, vec3 ambient) {
  float matt = mattShare(roughness);
  if (matt == 1.0) return ambient;
  uint room = roomAround(point, normal);
  if (room == BAKE.roomCount) {
    vec3 open = diffuseIrradiance(normal);
    return ambient * (prefilteredEnvironment(direction, roughness, open) + 1e-6) / (open + 1e-6);
  }
  BakedRoom box = BAKE.rooms.at[room];
  vec3 toWalls = abs(mix(box.high, box.low, lessThan(direction, vec3(0))) - point) / (abs(direction) + 1e-6);
  vec3 onWall = point + direction * minComponent(toWalls);
  vec2 uv = equirectangularUv(normalize(onWall - box.eye + vec3(0, 1e-6, 0)));
  // The last level has eight rows, and one of five would suit a roughness of 1.
  uint last = findMSB(BAKE.reflectionWidth) - 4;
  float level = clamp(last + 0.678 + 2.0 * log2(roughness), 0.0, last - 1e-3);
  vec3 seen = mix(sampleRoom(room, uv, uint(level)), sampleRoom(room, uv, uint(level) + 1), fract(level));
  float atProbe = dot(sampleRoom(room, equirectangularUv(normal), last), vec3(1));
  return mix(seen * min(1.25 * dot(ambient, vec3(1)) / (atProbe + 1e-20), light.exposure), ambient, matt);
}
