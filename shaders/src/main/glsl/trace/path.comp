// The path tracer: unidirectional, with next-event estimation and MIS. A thread adds some paths to one pixel's or
// one sensor's sums. It begins the next path as soon as one ends, so that a subgroup's lanes stay busy.
#include "traced-scene.glsl"
#include "path-sums.glsl"

// The sums over a sensor's paths: of the light that a white surface would send back, with its squared luminance.
struct SensorSums {
  vec4 light;
  // The paths that began inside a solid.
  float inside;
};

ARRAY(SensorTotals, SensorSums);

// The pixels of the frame's camera.
const uint CAMERA = 0;
// Those of an equirectangular image around each sensor, one image below the other.
const uint PANORAMAS = 1;
// The irradiance at each sensor, without what lamps and the sun give it directly.
const uint IRRADIANCE = 2;

layout(push_constant, scalar) uniform PathConstants {
  TracedScenes scenes;
  Pixels sums;
  Sensors sensors;
  uint source;
  uvec2 size;
  // A workgroup takes a tile of 64. The stride scatters a dispatch's tiles, so that dispatches take equally long.
  uint firstTile;
  uint tileStride;
  uint tileCount;
  uint firstSample;
  uint endSample;
  uint seed;
  // The lens's radius, and the view depth that is sharp.
  float aperture;
  float focusDistance;
  uint skyBackground;
};

#include "traversal.glsl"
#include "pbr-material.glsl"
#include "brdf.glsl"
#include "bsdf-sampling.glsl"
#include "light-sampling.glsl"
#include "lamp-guiding.glsl"

const uint MAX_BOUNCES = 32;

// Against fireflies, no light that has bounced adds more than this many times white, and what a rough surface sees
// is no smoother than this.
const float MAX_INDIRECT = 32.0;
const float REGULARISED_ROUGHNESS = 0.3;

// A smoother metal or glass shows a picture of its own, which the denoiser must keep.
const float MIRROR_ROUGHNESS = 0.2;

// A double-sided mesh is taken for a solid if it is thinner than this, in metres, and else for a room.
const float MAX_SOLID_THICKNESS = 2.0;

// The path under way.
Ray ray;
vec3 throughput;
uint bounces;
uint pathSeed;
uint sampleIndex;
// The density of the ray's direction, for MIS. It is 0 until the first reflection, before which no light is sampled.
float rayDensity;
float travelled;
float travelledBeforeBounce;
float roughest;
// How many times it has bounced since the denoiser's surface, plus one; 0 before that.
uint surfaceAge;
vec3 direct;
vec3 indirect;

// The surface that it stands at.
Bsdf bsdf;
vec3 point;
vec3 face;
float rayOffset;
float transmissionBlur;
LightChoice lightChoice;

uint thread;
uvec2 pixel;
PixelSums total;
float pixelAngle;
float pixelWidth;
float inside;

vec2 nextRandom() {
  return sobol(sampleIndex, pathSeed++);
}

void addLight(vec3 arriving, bool fromLamp) {
  vec3 added = throughput * arriving;
  if (!(maxComponent(added) < FAR)) return;
  if (surfaceAge == 0) total.emitted.rgb += added;
  else if (surfaceAge == 1 && fromLamp) direct += added;
  else indirect += added * min(MAX_INDIRECT / max(maxComponent(added), 1e-20), 1.0);
}

// A thin lens, whose plane of focus is square to the view.
Ray cameraRay(vec2 place, vec2 onLens) {
  Ray through = rayThrough(place);
  if (aperture > 0.0 && !isOrthographic()) {
    vec3 sharp = through.direction * focusDistance / dot(through.direction, frame.forward);
    vec3 lens = basisAround(frame.forward) * vec3(aperture * sampleDisc(onLens), 0);
    through = Ray(mix(lens, sharp, dot(through.origin, frame.forward) / focusDistance), normalize(sharp - lens));
  }
  return Ray(through.origin + frame.eye, through.direction);
}

// Returns whether the path begins at a surface, and not with a ray.
bool beginPath() {
  pathSeed = hash(thread + seed);
  throughput = vec3(1);
  direct = indirect = vec3(0);
  bounces = surfaceAge = 0;
  rayDensity = travelled = travelledBeforeBounce = roughest = 0.0;
  vec2 place = pixel + nextRandom();
  vec2 onLens = nextRandom();
  if (source == CAMERA) {
    ray = cameraRay(place, onLens);
    return false;
  }
  uint rows = size.x / 2;
  Sensor sensor = sensors.at[source == PANORAMAS ? pixel.y / rows : thread];
  ray = Ray(sensor.position, equirectangularDirection(vec2(place.x / size.x, fract(place.y / rows))));
  point = sensor.position;
  face = sensor.face;
  rayOffset = 0.0;
  PbrMaterial white = PbrMaterial(sensor.normal, vec3(1), 0, 1, vec3(0), 0, vec3(0), 1, 0, vec3(0), 1, 0, 1, face);
  bsdf = Bsdf(white, sensor.normal, vec3(0), vec3(0), vec3(1), vec4(1, 0, 0, 0));
  surfaceAge = uint(source == IRRADIANCE);
  return source == IRRADIANCE;
}

void endPath() {
  total.direct += vec4(direct, luminance(direct) * luminance(direct));
  total.indirect += vec4(indirect, luminance(indirect) * luminance(indirect));
  sampleIndex++;
}

// One shadow ray goes to a light in the scene, and one to the sun or the sky.
void sampleLights() {
  bool withLamps = source != IRRADIANCE || bounces > 0;
  vec3 origin = point + rayOffset * face;
  vec2 random = nextRandom();
  lightChoice = chooseLight(origin, bsdf.material.normal, random.x);
  LightSample next = sampleLocalLight(lightChoice, origin, withLamps, random);
  LightSample distant = sampleDistantLight(withLamps, nextRandom());
  uint left = 2;
  do {
    if (maxComponent(next.light) <= 0.0 || dot(next.toLight, face) <= 0.0) {
      next = left == 2 ? distant : NO_LIGHT;
      left = 1;
    }
    vec3 reflected = next.light * evaluateBsdf(bsdf, next.toLight);
    if (maxComponent(reflected) > 0.0 && dot(next.toLight, face) > 0.0) {
      if (next.density > 0.0) reflected *= misWeight(next.density, bsdfDensity(bsdf, next.toLight));
      addLight(reflected * transmittance(Ray(origin, next.toLight), next.distance), next.isLamp);
    }
    next = distant;
  } while (--left > 0);
}

// Picks the next ray, and returns whether the path goes on.
bool scatter() {
  vec2 random = nextRandom();
  vec3 direction;
  float guidingWeight = 1.0;
  if (EXTENDED && chance(bsdf.lobes.w, random.x)) {
    // Shadow rays pass through too, so the ray keeps its density.
    direction = sampleTransmission(bsdf, transmissionBlur, random);
    throughput *= bsdf.transmitted / bsdf.lobes.w;
    face = -face;
  } else {
    direction = sampleReflection(bsdf, random);
    guidingWeight = guideTowardsLamps(lightChoice, bsdf, point + rayOffset * face, nextRandom(), direction);
    rayDensity = max(bsdfDensity(bsdf, direction), 1e-20);
    throughput *= evaluateBsdf(bsdf, direction) / rayDensity;
    travelledBeforeBounce = travelled;
    roughest = max(roughest, rayDensity < 1.0 ? REGULARISED_ROUGHNESS : 0.0);
  }
  // A shading normal can send it into the surface. Mirroring it out loses no light.
  ray = Ray(point + rayOffset * face, normalize(direction - 2.0 * min(dot(direction, face), 0.0) * face));

  // Russian roulette. It ignores the guiding weight, or it would end the very paths that were aimed at a lamp.
  float survival = min(maxComponent(throughput) * (surfaceAge < 2 ? 1e6 : 2.0), bounces < 8 ? 1.0 : 0.9);
  throughput *= guidingWeight / survival;
  return nextRandom().x < survival && ++bounces <= MAX_BOUNCES;
}

void leaveScene() {
  bool seenDirectly = source == CAMERA && rayDensity == 0.0;
  // The background is composited after tone mapping, unless a lens or glass has changed how the sky looks.
  if (seenDirectly && (skyBackground == 0 || (bounces == 0 && aperture == 0.0))) {
    total.emitted.a -= bounces == 0 ? 0.0 : minComponent(throughput);
    return;
  }
  if (seenDirectly && bounces == 0) total.emitted.a++;
  float weight = rayDensity > 0.0 ? misWeight(rayDensity, skyDensity(ray.direction)) : 1.0;
  addLight(weight * sampleEnvironment(ray.direction, 0), false);
}

// Whether a ray that hit the back of a triangle began inside its instance.
bool beganInside(uint node, mat4x3 world) {
  MeshEntry box = frame.scene.meshes.at[frame.scene.instances.at[node].mesh];
  vec3 size = 2.0 * box.extent * vec3(length(world[0]), length(world[1]), length(world[2]));
  return all(lessThan(abs(inverse(mat3(world)) * (ray.origin - world[3]) - box.centre), box.extent))
      && (PRIMITIVE.doubleSided == 0 || minComponent(size) < MAX_SOLID_THICKNESS);
}

// Sets the material code's inputs at a hit. Texture footprints are those of a ray cone half a pixel wide.
void interpolateHit(Hit hit, mat4x3 world, uvec3 corners, mat3 points, vec3 area) {
  primitiveAndMirror = hit.primitive | frame.scene.instances.at[hit.node].mirrored * MIRRORED;
  frontFacing = hit.front;
  mat3 basis = basisAround(face);
  positionDerivatives = mat2x3(basis[1], basis[0]) * 0.5 * (pixelWidth + pixelAngle * travelled);
  mat3 gradients = mat3(cross(area, points[2] - points[1]), cross(area, points[0] - points[2]),
      cross(area, points[1] - points[0])) / max(dot(area, area), 1e-36);
  interpolateAttributes(transpose(world), corners, barycentricsOf(hit.weights), transpose(gradients) * positionDerivatives);
}

// A shading normal that faces away from the ray would reflect nothing.
vec3 facingNormal(vec3 normal, vec3 toEye) {
  return safeNormalize(normal + toEye * max(0.02 - dot(normal, toEye), 0.0), toEye);
}

// Moves the path to a hit, and returns whether it goes on from there.
bool arrive(Hit hit) {
  mat4x3 world = frame.scene.instances.at[hit.node].world;
  uvec3 corners = cornersOf(hit.primitive, hit.triangle);
  mat3 points = placedCorners(world, corners);
  vec3 area = faceNormal(points);
  vec3 toEye = -ray.direction;
  face = safeNormalize(dot(area, toEye) < 0.0 ? -area : area, toEye);
  travelled += hit.distance;
  interpolateHit(hit, world, corners, points, area);

  // The next ray starts clear of what rounding may have done, and so does not hit this surface or slip past a corner.
  rayOffset = 2e-6 * maxComponent(abs(world[3]) + abs(points[0]) + abs(points[1]) + abs(points[2]));
  point = world[3] + points * barycentricsOf(hit.weights) + toEye * rayOffset * 0.5;

  PbrMaterial s = evaluateMaterial(point, interpolatedNormal(), baseColour().rgb);
  s.normal = facingNormal(s.normal, toEye);
  s.coatNormal = facingNormal(s.coatNormal, toEye);
  s.roughness = max(s.roughness, roughest);
  s.coatRoughness = max(s.coatRoughness, roughest);
  bool unlit = PRIMITIVE.unlit != 0;
  if (unlit) s.metallic = 0.0;
  bsdf = bsdfOf(s, toEye);
  transmissionBlur = EXTENDED ? MATERIAL.transmissionBlur : 0.0;

  if (source == IRRADIANCE && bounces == 1 && !hit.front && beganInside(hit.node, world)) inside++;
  if (bounces == 0) {
    vec4 clip = frame.toClip * vec4(point - frame.eye, 1);
    total.depth = max(total.depth, clip.z / clip.w);
    total.emitted.a++;
  }
  // An unlit surface shows its colour, and lights nothing by it.
  if (unlit && roughest == 0.0) {
    addLight(s.colour * light.exposure, false);
    return false;
  }
  if (maxComponent(s.emissive) > 0.0 && !unlit && (hit.front || PRIMITIVE.doubleSided != 0)) {
    bool sampled = rayDensity > 0.0 && (TRACED.sampledEmitters.at[hit.node / 32] >> hit.node % 32 & 1) != 0;
    float density = emitterDensity(hit.primitive, corners, area, toEye, travelled - travelledBeforeBounce);
    float weight = sampled ? misWeight(rayDensity, density) : 1.0;
    addLight(weight * s.emissive * light.exposure * (1.0 - clearcoatFresnel(s, toEye)), false);
  }

  bool mirror = s.roughness < MIRROR_ROUGHNESS && max(s.metallic, s.transmission) > 0.5;
  if (surfaceAge == 0 && !mirror) {
    total.albedo += throughput * bsdf.albedo;
    total.normal += s.normal;
    total.position += point - frame.eye;
    total.surfaces++;
  }
  surfaceAge += uint(surfaceAge > 0 || !mirror);
  return true;
}

void main() {
  uint tile = (firstTile + gl_WorkGroupID.x) * tileStride % tileCount;
  uint lane = gl_LocalInvocationID.x;
  uint tilesAcross = (size.x + 7) / 8;
  // Eight lanes in a row take four by two pixels.
  pixel = uvec2(tile % tilesAcross, tile / tilesAcross) * 8 + uvec2(lane & 3 | lane >> 1 & 4, lane >> 2 & 1 | lane >> 3 & 6);
  if (source == IRRADIANCE) pixel = uvec2(tile * 64 + lane, 0);
  if (any(greaterThanEqual(pixel, size))) return;
  thread = pixel.y * size.x + pixel.x;

  Ray centre = rayThrough(frame.size / 2.0);
  Ray beside = rayThrough(frame.size / 2.0 + vec2(1, 0));
  pixelAngle = source == CAMERA ? distance(centre.direction, beside.direction) : 0.01;
  pixelWidth = source == CAMERA ? distance(centre.origin, beside.origin) : 0.0;
  // The far plane is at depth 0.
  vec4 farCentre = frame.fromClip * vec4(0, 0, 0, 1);
  float depthRange = farCentre.w > 1e-20 ? dot(farCentre.xyz / farCentre.w - centre.origin, frame.forward) : FAR;

  // Each path is added to the sums in turn, so they do not depend on how the paths were cut into dispatches.
  total = PixelSums(vec4(0), vec4(0), vec4(0), vec3(0), vec3(0), vec3(0), 0, 0);
  inside = 0.0;
  if (firstSample > 0 && source != IRRADIANCE) total = sums.at[thread];
  if (firstSample > 0 && source == IRRADIANCE) {
    total.indirect = SensorTotals(sums).at[thread].light;
    inside = SensorTotals(sums).at[thread].inside;
  }

  sampleIndex = firstSample;
  bool alive = false;
  do {
    bool atSurface = alive || beginPath();
    alive = true;
    if (atSurface) {
      sampleLights();
      alive = scatter();
    }
    if (alive) {
      bool fromCamera = source == CAMERA && rayDensity == 0.0;
      float limit = fromCamera && bounces == 0 ? depthRange / dot(ray.direction, frame.forward) : FAR;
      Hit hit = nearestHit(ray, limit, fromCamera ? CAMERA_RAY : BOUNCE_RAY, hash(pathSeed) + sampleIndex * 0x9e3779b9u);
      // What lamps give a sensor directly is lamps.comp's part.
      if (rayDensity > 0.0 && (source != IRRADIANCE || travelledBeforeBounce > 0.0)) {
        addLight(areaLightsAlong(ray, hit.distance, travelled - travelledBeforeBounce, rayDensity), true);
      }
      if (hit.node == NO_HIT) leaveScene();
      alive = hit.node != NO_HIT && arrive(hit);
    }
    if (!alive) endPath();
  } while (sampleIndex < endSample);

  if (source == IRRADIANCE) SensorTotals(sums).at[thread] = SensorSums(total.indirect, inside);
  else sums.at[thread] = total;
}
