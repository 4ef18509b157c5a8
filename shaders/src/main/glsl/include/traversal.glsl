// Ray traversal of the two-level BVH. Include traced-scene.glsl and declare the push constants first.
#extension GL_EXT_control_flow_attributes : require
#include "sampling.glsl"
#include "vertex-attributes.glsl"

const uint NO_HIT = ~0u;
const float FAR = 1e30;

// `WideBvh` bounds the depth of each level.
const uint STACK_SIZE = 32;

// Triangles are widened by this share of their edges, so that no ray slips between two.
const float EDGE_SLACK = 1e-5;

// A camera's ray passes the backs of one-sided surfaces, as the rasteriser does, but they stop all other light.
const uint CAMERA_RAY = 0;
const uint BOUNCE_RAY = 1;
const uint SHADOW_RAY = 2;

struct Hit {
  float distance;
  uint node;
  uint primitive;
  uint triangle;
  vec2 weights;
  bool front;
};

// Reads `array.at[index]` into `result`. Lavapipe gathers each word of it with a branch for each lane, and is several
// times as fast at reading one whole element for all lanes. So it does that once for each lane, and keeps its own.
#define GATHER(Type, Array, array, index, result) \
  if (LAVAPIPE && gl_SubgroupSize == 8) { \
    uint lanes = subgroupBallot(true).x; \
    [[unroll]] for (uint lane = 0; lane < 8; lane++) { \
      uvec3 at = subgroupBroadcast(uvec3(uvec2(array), index), lane); \
      if ((lanes >> lane & 1) == 0) at = uvec3(uvec2(scenes), 0); \
      Type read = Array(at.xy).at[at.z]; \
      if (lane == 0 || gl_SubgroupInvocationID == lane) result = read; \
    } \
  } else { \
    result = array.at[index]; \
  }

// Where the words of a triangle's vertices start.
uvec3 cornersOf(uint primitive, uint triangle) {
  return vertexOffsets(TRACED.primitives.at[primitive].firstIndex, TRACED.primitives.at[primitive].firstVertex, triangle);
}

vec3 barycentricsOf(vec2 weights) {
  return vec3(1.0 - weights.x - weights.y, weights);
}

// Readies the material code for a point whose place in the world does not matter, and its finest mipmaps.
void interpolateUnplaced(uint primitive, uvec3 corners, vec2 weights) {
  primitiveAndMirror = primitive;
  interpolateAttributes(mat3x4(1), corners, barycentricsOf(weights), mat2x3(0));
}

float coverageOf(uint alphaMode, float alpha) {
  return alphaMode == ALPHA_BLENDED ? clamp(alpha, 0.0, 1.0) : float(alphaMode == OPAQUE || alpha >= PRIMITIVE.alphaCutoff);
}

// Whether a ray ends at a triangle that it meets. What lets a shadow ray pass takes its share from `passed`. Any
// other ray passes a blended surface by chance, and leaves transmission to the BSDF.
bool stopsRay(Hit hit, uint kind, uint seed, inout vec3 passed) {
  TracedPrimitive primitive = TRACED.primitives.at[hit.primitive];
  float transmission = kind == SHADOW_RAY ? primitive.transmission : 0.0;
  if (primitive.alphaMode == OPAQUE && transmission == 0.0) return true;
  interpolateUnplaced(hit.primitive, cornersOf(hit.primitive, hit.triangle), hit.weights);
  vec4 base = baseColour();
  float coverage = coverageOf(primitive.alphaMode, base.a);
  if (kind != SHADOW_RAY) return unitFloat(hash(seed + hash(hit.node + hash(hit.triangle)))) < coverage;
  passed *= mix(vec3(1), base.rgb * transmission, coverage);
  return maxComponent(passed) == 0.0;
}

vec4 unpackBytes(uint word) {
  return vec4(word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24);
}

// A bit for each axis that the ray runs against.
uint octantOf(Ray ray) {
  return uint(ray.direction.x < 0.0) | uint(ray.direction.y < 0.0) << 1 | uint(ray.direction.z < 0.0) << 2;
}

// A bit for each child's box that the ray meets, ordered so that lower bits are nearer.
uint intersectChildren(BvhNode node, Ray ray, float limit) {
  vec3 reciprocal = 1.0 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
  vec3 start = (node.corner - ray.origin) * reciprocal;
  vec3 step = uintBitsToFloat((uvec3(node.exponents) >> uvec3(0, 8, 16) & 255) << 23) * reciprocal;
  uvec4 ends[] = {node.x, node.y, node.z};
  uint hits = 0;
  [[unroll]] for (uint four = 0; four < 2; four++) {
    vec4 enter = vec4(0);
    vec4 leave = vec4(limit);
    [[unroll]] for (uint axis = 0; axis < 3; axis++) {
      uint low = ends[axis][four];
      uint high = ends[axis][2 + four];
      enter = max(enter, start[axis] + step[axis] * unpackBytes(reciprocal[axis] < 0.0 ? high : low));
      leave = min(leave, start[axis] + step[axis] * unpackBytes(reciprocal[axis] < 0.0 ? low : high));
    }
    uvec4 met = mix(uvec4(0), uvec4(1, 2, 4, 8) << 4 * four, lessThanEqual(enter, leave * 1.000002));
    hits |= met.x | met.y | met.z | met.w;
  }
  uint octant = octantOf(ray);
  hits = (octant & 1) != 0 ? (hits & 0x55) << 1 | hits >> 1 & 0x55 : hits;
  hits = (octant & 2) != 0 ? (hits & 0x33) << 2 | hits >> 2 & 0x33 : hits;
  return (octant & 4) != 0 ? (hits & 0x0f) << 4 | hits >> 4 : hits;
}

// Moeller and Trumbore's test. It fills in the hit's distance, weights and side.
bool intersectTriangle(BvhTriangle triangle, Ray ray, float limit, inout Hit hit) {
  vec3 firstEdge = triangle.firstEdge;
  vec3 secondEdge = triangle.secondEdge;
  vec3 offset = ray.origin - triangle.corner;
  vec3 p = cross(ray.direction, secondEdge);
  vec3 q = cross(offset, firstEdge);
  float scale = 1.0 / dot(firstEdge, p);
  hit.weights = vec2(dot(offset, p), dot(ray.direction, q)) * scale;
  hit.distance = dot(secondEdge, q) * scale;
  hit.front = scale > 0.0;
  return all(greaterThanEqual(barycentricsOf(hit.weights), vec3(-EDGE_SLACK))) && hit.distance > 0.0
      && hit.distance < limit;
}

// The nearest hit, or for a shadow ray any. A stack entry is a node's index over the bits of the children that are
// still to be visited. One loop serves both levels, so that the lanes of a subgroup stay together.
Hit traverse(Ray worldRay, float limit, uint kind, uint seed, inout vec3 passed) {
  Hit nearest = Hit(limit, NO_HIT, 0, 0, vec2(0), true);
  uint stack[STACK_SIZE];
  uint depth = 0;
  uint instanceDepth = 0;
  uint node = NO_HIT;
  TracedMesh mesh = TracedMesh(TRACED.nodes, BvhTriangles(TRACED.nodes), 0, 0);
  Ray ray = worldRay;
  uint entry = 0;
  // The child to test next, and a node's first three words.
  uint child = 0;
  uvec3 header = uvec3(0);
  do {
    if (child != NO_HIT) {
      BvhNode tested;
      GATHER(BvhNode, BvhNodes, mesh.nodes, child, tested)
      uint hits = intersectChildren(tested, ray, nearest.distance);
      if (hits != 0) {
        if ((entry & 255) != 0) stack[depth++] = entry;
        entry = child << 8 | hits;
        header = uvec3(tested.exponents, tested.children, tested.firstItem);
      }
      child = NO_HIT;
    }
    if ((entry & 255) == 0 && depth > 0) {
      if (depth == instanceDepth && node != NO_HIT) {
        node = NO_HIT;
        mesh.nodes = TRACED.nodes;
        ray = worldRay;
      }
      entry = stack[--depth];
      uint at = entry >> 8;
      header = uvec3(mesh.nodes.at[at].exponents, mesh.nodes.at[at].children, mesh.nodes.at[at].firstItem);
    }
    if ((entry & 255) != 0) {
      uint slot = 1u << (findLSB(entry) ^ octantOf(ray));
      entry &= entry - 1;
      uint item = header.z + bitCount(header.y >> 24 & slot - 1);
      if ((header.x >> 24 & slot) != 0) {
        child = (header.y & 0xffffff) + bitCount(header.x >> 24 & slot - 1);
      } else if (node == NO_HIT) {
        if ((entry & 255) != 0) stack[depth++] = entry;
        entry = 0;
        child = 0;
        instanceDepth = depth;
        node = TRACED.instanceOrder.at[item];
        Instance instance;
        GATHER(Instance, Instances, frame.scene.instances, node, instance)
        GATHER(TracedMesh, TracedMeshes, TRACED.meshes, instance.mesh, mesh)
        mat3 toMesh = inverse(mat3(instance.world));
        ray = Ray(toMesh * (worldRay.origin - instance.world[3]), toMesh * worldRay.direction);
      } else {
        Hit hit = nearest;
        BvhTriangle triangle;
        GATHER(BvhTriangle, BvhTriangles, mesh.triangles, item, triangle)
        if (intersectTriangle(triangle, ray, nearest.distance, hit)) {
          hit.node = node;
          hit.primitive = mesh.firstPrimitive + triangle.primitive;
          hit.triangle = triangle.index;
          bool stops = kind != CAMERA_RAY || hit.front || frame.scene.primitives.at[hit.primitive].doubleSided != 0;
          if (MASKED && stops && mesh.seeThrough != 0) stops = stopsRay(hit, kind, seed, passed);
          if (stops) nearest = hit;
          if (stops && kind == SHADOW_RAY) entry = depth = 0;
        }
      }
    }
  } while (child != NO_HIT || (entry & 255) != 0 || depth > 0);
  return nearest;
}

Hit nearestHit(Ray ray, float limit, uint kind, uint seed) {
  vec3 passed = vec3(1);
  return traverse(ray, limit, kind, seed, passed);
}

// The share of the light that gets along a ray for so far.
vec3 transmittance(Ray ray, float limit) {
  vec3 passed = vec3(1);
  return traverse(ray, limit, SHADOW_RAY, 0, passed).node == NO_HIT ? passed : vec3(0);
}

// A triangle's corners from its instance's origin, along the world's axes.
mat3 placedCorners(mat4x3 world, uvec3 corners) {
  return mat3(world) * mat3(positionAt(corners.x), positionAt(corners.y), positionAt(corners.z));
}

// Twice as long as the triangle's area. It points backwards if the instance is mirrored.
vec3 faceNormal(mat3 points) {
  return cross(points[1] - points[0], points[2] - points[0]);
}
