// What the path tracer adds to the GPU scene: the two levels of its BVH, and its lights. Positions are in the
// scene's own space, and not camera-relative, so that none of this depends on a view.
#define COMPUTE_SHADING
#include "material.glsl"
#include "screen.glsl"
#include "lighting.glsl"

layout(local_size_x = 64) in;

// `WideBvh` says what the words hold.
struct BvhNode {
  uint exponents;
  uint children;
  uint firstItem;
  vec3 corner;
  uvec4 x;
  uvec4 y;
  uvec4 z;
};

// `index` counts within the primitive, and `primitive` within the mesh.
struct BvhTriangle {
  vec3 corner;
  vec3 firstEdge;
  vec3 secondEdge;
  uint primitive;
  uint index;
};

ARRAY(BvhNodes, BvhNode);
ARRAY(BvhTriangles, BvhTriangle);

// One for each row of the mesh table.
struct TracedMesh {
  BvhNodes nodes;
  BvhTriangles triangles;
  uint firstPrimitive;
  // Some primitive is not OPAQUE.
  uint seeThrough;
};

const uint OPAQUE = 0;
const uint ALPHA_TESTED = 1;
const uint ALPHA_BLENDED = 2;

// One for each row of the primitive table.
struct TracedPrimitive {
  uint firstIndex;
  uint firstVertex;
  uint alphaMode;
  float transmission;
  // In the mesh's own space, if the primitive is emissive.
  float area;
};

// A lamp, or one emissive primitive of one instance. It is chosen as if it were a point light of this radius. A lamp
// has no triangles, and `areas` has the cumulative distribution of a primitive's triangles' areas.
struct TracedLight {
  Floats areas;
  LightEntry entry;
  float radius;
  uint triangles;
  uint node;
  uint primitive;
  uint padding;
};

// Lights that lie near each other. `reach` is the farthest that any shines beyond the box.
struct LightGroup {
  vec3 centre;
  vec3 extent;
  float reach;
  float intensity;
  uint first;
  uint end;
  uint hasAreaLights;
  uint hasPointLights;
};

layout(buffer_reference, buffer_reference_align = 8) buffer TracedMeshes { TracedMesh at[]; };
ARRAY(TracedPrimitives, TracedPrimitive);
layout(buffer_reference, buffer_reference_align = 8) buffer TracedLights { TracedLight at[]; };
ARRAY(LightGroups, LightGroup);

// `sky` has cumulative distributions over an equirectangular grid: one of its rows, and then one for each row.
struct TracedScene {
  BvhNodes nodes;
  Uints instanceOrder;
  TracedMeshes meshes;
  TracedPrimitives primitives;
  TracedLights lights;
  LightGroups groups;
  // A bit for each node whose emissive primitives are among the lights.
  Uints sampledEmitters;
  Floats sky;
  uint lightCount;
  uint groupCount;
  uint skyRows;
  // The share of the shadow rays to distant light that go to the sky, and not to the sun.
  float skyShare;
};

layout(buffer_reference, buffer_reference_align = 8) buffer TracedScenes { TracedScene at[1]; };

// A point that measures the light on a surface. A lightmap's texel also has the steps to the next ones, and a bit
// for each of +u, +v, -u and -v where its surface goes on.
struct Sensor {
  vec3 position;
  vec3 normal;
  vec3 face;
  vec3 u;
  vec3 v;
  uint open;
};

ARRAY(Sensors, Sensor);

// Each shader's push constants begin with `scenes`.
#define TRACED scenes.at[0]
