// The GPU scene's tables and the camera. Positions in shaders are camera-relative, so that a scene far from the
// origin keeps its precision.
#ifndef FRAME
#define FRAME

// One per node. Mesh 0 has no primitives.
struct Instance {
  mat4x3 world;
  uint mesh;
  uint mirrored;
};

// A range of primitives, ordered by render layer, and their bounds. The opaque ones come first.
struct MeshEntry {
  vec3 centre;
  vec3 extent;
  uint firstPrimitive;
  uint opaqueCount;
  uint primitiveCount;
};

struct TextureEntry {
  mat3x2 uvTransform;
  uint textureSlot;
  uint samplerSlot;
  uint uvSet;
};

// The basic material parameters. The rest are in the material table, at `materialRow`. `alphaCutoff` is 0 unless
// the material is masked.
struct PrimitiveEntry {
  vec4 colour;
  TextureEntry colourMap;
  float metallic;
  float roughness;
  vec3 emissive;
  float alphaCutoff;
  uint unlit;
  uint doubleSided;
  uint materialRow;
  uint batch;
};

struct MaterialEntry {
  TextureEntry metallicRoughnessMap;
  TextureEntry normalMap;
  TextureEntry occlusionMap;
  TextureEntry emissiveMap;
  TextureEntry specularMap;
  TextureEntry specularColourMap;
  TextureEntry transmissionMap;
  TextureEntry sheenMap;
  TextureEntry sheenRoughnessMap;
  TextureEntry coatMap;
  TextureEntry coatRoughnessMap;
  TextureEntry coatNormalMap;
  float normalScale;
  float occlusionStrength;
  float specular;
  vec3 reflectance;
  uint glossy;
  float transmission;
  float transmissionBlur;
  vec3 sheen;
  float sheenRoughness;
  float coat;
  float coatRoughness;
  float coatNormalScale;
};

// One geometry in one draw state, and its bounds. Its LODs are the rows from `firstLod`, the finest first.
struct BatchEntry {
  uint firstLod;
  uint lodCount;
  uint layer;
  vec3 centre;
  vec3 extent;
};

// One draw. The rows are in the order of drawing. Points and lines have no triangles.
struct LodEntry {
  uint indexCount;
  uint firstIndex;
  uint firstVertex;
  uint triangles;
  float error;
  uint masked;
  uint doubleSided;
};

ARRAY(Instances, Instance);
ARRAY(Meshes, MeshEntry);
ARRAY(Primitives, PrimitiveEntry);
ARRAY(Materials, MaterialEntry);
ARRAY(Batches, BatchEntry);
ARRAY(Lods, LodEntry);

// `itemOffsets` counts, for each node, the primitives of the nodes before it in its cluster: all of them, and
// those that are not opaque.
struct SceneTables {
  Instances instances;
  Meshes meshes;
  Primitives primitives;
  Materials materials;
  Batches batches;
  Lods lods;
  Uints selection;
  Uints bake;
  Pairs itemOffsets;
  Uints vertices;
  Uints indices;
  uint lodCount;
};

layout(set = 1, binding = 0) uniform FrameData {
  SceneTables scene;
  mat4 toClip;
  mat4 fromClip;
  vec3 eye;
  vec3 forward;
  vec2 size;
} frame;

// Set in the primitive index of an instance whose matrix has a negative determinant.
const uint MIRRORED = 1u << 31;

#endif
