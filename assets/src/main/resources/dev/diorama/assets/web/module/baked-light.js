// Shows a glTF file's DIORAMA_baked_light in three.js: lightmaps, light probes and reflections of rooms. Diorama's
// manual describes the format.
import * as THREE from 'three';
import { instanceAttribute, loadDataImage, sharingBuffers } from './gltf.js';

export const BAKE = 'DIORAMA_baked_light';

const BAKE_VERTEX = /* glsl */ `
  attribute vec2 _lightmap_uv;
  attribute vec2 lightmapPlace;
  centroid out vec2 lightmapTexel;
`;

// Points are measured from the first probe. Light is before exposure.
const BAKE_FRAGMENT = /* glsl */ `
  uniform highp sampler2D bakedAmbient, bakedDirect, bakedDirection, bakedSight, bakedProbes, bakedReflections;
  uniform vec3 eyeInGrid;
  uniform ivec3 probeCounts;
  uniform float probeSpacing;
  // Each room's eye, least corner and greatest corner.
  uniform vec3 rooms[3 * ROOMS + 1];
  centroid in vec2 lightmapTexel;

  struct Baked { vec3 ambient; vec3 direct; vec3 toLight; float focus; };

  vec3 fromRgbe(vec4 pixel) {
    return pixel.rgb * 255.0 * exp2(round(pixel.a * 255.0) - 136.0);
  }

  void addBaked(inout Baked sum, vec3 ambient, vec4 direct, vec4 direction, float weight) {
    vec3 colour = weight * fromRgbe(direct);
    float brightness = dot(colour, vec3(1));
    sum.ambient += weight * ambient;
    sum.direct += colour;
    sum.toLight += brightness * normalize(direction.xyz - 128.0 / 255.0 + vec3(0, 1e-9, 0));
    sum.focus += brightness * (1.0 - pow4(float(int(round(direction.w * 255.0)) >> 4) / 15.0));
  }

  Baked finishBaked(Baked sum, float total) {
    float brightness = max(dot(sum.direct, vec3(1)), 1e-18);
    vec3 way = sum.toLight / brightness;
    float agreement = max(length(way), 1e-6);
    return Baked(sum.ambient / total, sum.direct * agreement / total, way / agreement, min(agreement * sum.focus / brightness, 1.0));
  }

  float texelVisibility(vec4 pixel, int quadrant, ivec2 corner, vec2 apart) {
    ivec4 sight = ivec4(round(pixel * 255.0));
    vec2 root = vec2(ivec2(sight[2 * corner.x], sight[1 + 2 * corner.y]) >> 1) / 127.0;
    vec2 shares = apart / (8.0 * root * root + 1e-6);
    float share = (sight[quadrant] & 1) != 0 ? max(shares.x, shares.y) : shares.x + shares.y;
    return sight == ivec4(0) ? 1e-3 : exp2(-80.0 * clamp(share - 1.0, 0.0, 1.0));
  }

  Baked sampleLightmap(vec2 texel) {
    texel = round(texel * 64.0) / 64.0;
    ivec2 pixels[4];
    vec4 weights;
    for (int i = 0; i < 4; i++) {
      ivec2 corner = ivec2((i + 1) >> 1 & 1, i >> 1);
      vec2 apart = abs(fract(texel) - vec2(corner));
      pixels[i] = min(ivec2(texel) + corner, textureSize(bakedSight, 0) - 1);
      weights[i] = (1.0 - apart.x) * (1.0 - apart.y) * texelVisibility(texelFetch(bakedSight, pixels[i], 0), i, corner, apart);
    }
    weights /= dot(weights, vec4(1));
    Baked sum = Baked(vec3(0), vec3(0), vec3(0), 0.0);
    for (int i = 0; i < 4; i++) {
      ivec2 at = pixels[i];
      addBaked(sum, fromRgbe(texelFetch(bakedAmbient, at, 0)), texelFetch(bakedDirect, at, 0), texelFetch(bakedDirection, at, 0), weights[i]);
    }
    return finishBaked(sum, 1.0);
  }

  vec4 probePixel(int probe, int part) {
    int at = part * probeCounts.x * probeCounts.y * probeCounts.z + probe;
    int width = textureSize(bakedProbes, 0).x;
    return texelFetch(bakedProbes, ivec2(at % width, at / width), 0);
  }

  Baked sampleProbes(vec3 point, vec3 normal) {
    vec3 place = clamp(point / probeSpacing + 0.1 * normal, vec3(0), vec3(probeCounts) - 1.001);
    ivec3 faces = ivec3(0, 2, 4) + ivec3(lessThan(normal, vec3(0)));
    Baked sum = Baked(vec3(0), vec3(0), vec3(0), 0.0);
    float total = 0.0;
    for (int i = 0; i < 8; i++) {
      ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
      ivec3 cell = ivec3(place) + corner;
      int probe = (cell.z * probeCounts.y + cell.y) * probeCounts.x + cell.x;
      vec3 apart = abs(place - vec3(cell));
      vec4 ahead = probePixel(probe, 8);
      vec3 seen = clamp(10.0 * (1.275 * mix(ahead.xyz, probePixel(probe, 9).xyz, vec3(corner)) - apart), 0.0, 1.0);
      vec3 nearness = 1.001 - apart;
      float weight = nearness.x * nearness.y * nearness.z * (seen.x * seen.y * seen.z + 1e-9 * ahead.w + 1e-12);
      mat3 cube = mat3(fromRgbe(probePixel(probe, faces.x)), fromRgbe(probePixel(probe, faces.y)), fromRgbe(probePixel(probe, faces.z)));
      addBaked(sum, cube * (normal * normal), probePixel(probe, 6), probePixel(probe, 7), weight);
      total += weight;
    }
    return finishBaked(sum, total);
  }

  vec3 sampleRoom(int room, vec3 direction, int level) {
    int width = textureSize(bakedReflections, 0).x;
    ivec2 size = ivec2(width, width / 2) >> level;
    ivec2 corner = ivec2(0, room * width * 3 / 4) + (level == 0 ? ivec2(0) : ivec2(width - 2 * size.x, width / 2));
    vec2 uv = vec2(atan(direction.z, direction.x + 1e-20) / PI2 + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    vec2 texel = uv * vec2(size) - 0.5;
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
      ivec2 place = ivec2(floor(texel)) + ivec2(i & 1, i >> 1);
      vec2 weights = 1.0 - abs(texel - vec2(place));
      sum += weights.x * weights.y * fromRgbe(texelFetch(bakedReflections, corner + ivec2(place.x & (size.x - 1), clamp(place.y, 0, size.y - 1)), 0));
    }
    return sum;
  }

  // A parallax-corrected reflection of the room. Outside all rooms it is the environment's: sky is its radiance, and skyAmbient its irradiance over pi.
  vec3 bakedReflection(vec3 point, vec3 normal, vec3 toEye, float roughness, vec3 ambient, vec3 sky, vec3 skyAmbient) {
    float matt = smoothstep(0.75, 0.95, roughness);
    if (matt == 1.0) return ambient;
    vec3 inFront = point + 0.25 * probeSpacing * normal;
    int room = ROOMS;
    for (int i = ROOMS - 1; i >= 0; i--) {
      if (max3(max(rooms[3 * i + 1] - inFront, inFront - rooms[3 * i + 2])) < 0.2 * probeSpacing) room = i;
    }
    if (room == ROOMS) return ambient * mix((sky + 1e-6) / (skyAmbient + 1e-6), vec3(1), matt);
    vec3 direction = normalize(mix(reflect(-toEye, normal), normal, pow4(roughness)));
    vec3 toWalls = abs(mix(rooms[3 * room + 1], rooms[3 * room + 2], step(0.0, direction)) - point) / (abs(direction) + 1e-6);
    vec3 fromEye = normalize(point + direction * min(toWalls.x, min(toWalls.y, toWalls.z)) - rooms[3 * room] + vec3(0, 1e-6, 0));
    float last = round(log2(float(textureSize(bakedReflections, 0).x))) - 4.0;
    float level = clamp(last + 0.678 + 2.0 * log2(roughness), 0.0, last - 1e-3);
    vec3 seen = mix(sampleRoom(room, fromEye, int(level)), sampleRoom(room, fromEye, int(level) + 1), fract(level));
    float atProbe = dot(sampleRoom(room, normal, int(last)), vec3(1));
    return mix(seen * min(1.25 * dot(ambient, vec3(1)) / (atProbe + 1e-20), 1.0), ambient, matt);
  }
`;

// It follows three.js's own lookups in the environment, and replaces their results.
const BAKE_LIGHTING = /* glsl */ `
  vec3 inGrid = eyeInGrid + geometryPosition * mat3(viewMatrix);
  vec3 bakedNormal = geometryNormal * mat3(viewMatrix);
  vec3 bakedToEye = geometryViewDir * mat3(viewMatrix);
  bool lightmapped = lightmapTexel.x > -0.5;
  #ifdef DOUBLE_SIDED
    lightmapped = lightmapped && gl_FrontFacing;
  #endif
  if (lightmapped) occludable = 0.0;
  Baked baked;
  if (lightmapped) baked = sampleLightmap(max(lightmapTexel, 0.0));
  else baked = sampleProbes(inGrid, bakedNormal);
  radiance = bakedReflection(inGrid, bakedNormal, bakedToEye, material.roughness, baked.ambient, radiance, iblIrradiance / PI);
  #ifdef USE_CLEARCOAT
    clearcoatRadiance = bakedReflection(inGrid, bakedNormal, bakedToEye, material.clearcoatRoughness, baked.ambient, clearcoatRadiance, iblIrradiance / PI);
  #endif
  iblIrradiance = PI * baked.ambient;
  PhysicalMaterial blurred = material;
  blurred.roughness = min(sqrt(sqrt(pow4(material.roughness) + 1.0 - baked.focus)), 1.0);
  RE_Direct(IncidentLight(baked.direct, mat3(viewMatrix) * baked.toLight, true), geometryPosition, geometryNormal, geometryViewDir,
    geometryClearcoatNormal, blurred, reflectedLight);
`;

// three.js shares a geometry among a mesh's nodes, so each gets one of its own over the same buffers.
async function placeInLightmap(parser, { json, meshes }) {
  const places = (await instanceAttribute(parser, json, '_LIGHTMAP_PLACE')) ?? json.extensions?.[BAKE]?.lightmap;
  for (const mesh of places ? meshes.filter(({ geometry }) => geometry.attributes._lightmap_uv) : []) {
    mesh.geometry = sharingBuffers(mesh.geometry).setAttribute('lightmapPlace', new THREE.InstancedBufferAttribute(new Float32Array(places), 2));
  }
}

/** The shader patch of a file's bake; null if it has none. The model may be moved in the scene, but not turned or scaled. */
export async function loadBakedLight(parser, nodes, model) {
  const bake = parser.json.extensions?.[BAKE];
  if (!bake) return null;
  const origin = new THREE.Vector3(...bake.grid.origin);
  const inGrid = (point) => new THREE.Vector3(...point).sub(origin);
  const uniforms = {
    eyeInGrid: { value: new THREE.Vector3() },
    probeCounts: { value: bake.grid.counts },
    probeSpacing: { value: bake.grid.spacing },
    rooms: { value: [...bake.rooms.flatMap(({ eye, min, max }) => [eye, min, max].map(inGrid)), origin] },
  };
  await Promise.all(Object.entries(bake.images).map(async ([name, index]) => {
    uniforms[`baked${name[0].toUpperCase()}${name.slice(1)}`] = { value: await loadDataImage(parser, index) };
  }));
  await Promise.all(nodes.map((node) => placeInLightmap(parser, node)));
  return {
    uniforms,
    // What has no place in the lightmap takes the probes.
    attributes: { lightmapPlace: [-1, -1], _lightmap_uv: [0, 0] },
    vertexDeclarations: BAKE_VERTEX,
    vertex: 'lightmapTexel = lightmapPlace + _lightmap_uv / 16.0;',
    declarations: `#define ROOMS ${bake.rooms.length}\n${BAKE_FRAGMENT}`,
    lighting: BAKE_LIGHTING,
    update: (camera) => camera.getWorldPosition(uniforms.eyeInGrid.value).sub(model.getWorldPosition(new THREE.Vector3())).sub(origin),
  };
}
