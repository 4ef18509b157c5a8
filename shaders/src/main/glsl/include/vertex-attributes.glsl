// Reads vertices from the geometry pool, in the layout of `VertexFormat`. Include surface.glsl first.

const uint VERTEX_WORDS = 13;

#define VERTICES frame.scene.vertices

// Where the words of a triangle's vertices start.
uvec3 vertexOffsets(uint firstIndex, uint firstVertex, uint triangle) {
  uint first = firstIndex + 3 * triangle;
  Uints indices = frame.scene.indices;
  return (uvec3(indices.at[first], indices.at[first + 1], indices.at[first + 2]) + firstVertex) * VERTEX_WORDS;
}

vec3 positionAt(uint word) {
  return uintBitsToFloat(uvec3(VERTICES.at[word], VERTICES.at[word + 1], VERTICES.at[word + 2]));
}

vec3 normalAt(uint word) {
  return vec3(unpackSnorm2x16(VERTICES.at[word + 3]), unpackSnorm2x16(VERTICES.at[word + 4]).x);
}

vec4 tangentAt(uint word) {
  return unpackSnorm4x8(VERTICES.at[word + 5]);
}

vec2 uvAt(uint word, uint set) {
  return uintBitsToFloat(uvec2(VERTICES.at[word + 6 + 2 * set], VERTICES.at[word + 7 + 2 * set]));
}

vec4 colourAt(uint word) {
  return vec4(unpackUnorm2x16(VERTICES.at[word + 10]), unpackUnorm2x16(VERTICES.at[word + 11]));
}

vec2 lightmapUvAt(uint word) {
  uint steps = VERTICES.at[word + 12];
  return vec2(steps & 0xffff, steps >> 16) / 16.0;
}

#ifdef COMPUTE_SHADING
// The attributes of a triangle's three corners.
struct Corners {
  mat3 normals;
  mat3x4 tangents;
  mat3x2 uv0;
  mat3x2 uv1;
  mat3x4 colours;
  mat3x2 lightmapUvs;
};

// `at` is where the words of the triangle's vertices start.
Corners cornersAt(uvec3 at) {
  return Corners(mat3(normalAt(at.x), normalAt(at.y), normalAt(at.z)),
      mat3x4(tangentAt(at.x), tangentAt(at.y), tangentAt(at.z)), mat3x2(uvAt(at.x, 0), uvAt(at.y, 0), uvAt(at.z, 0)),
      mat3x2(uvAt(at.x, 1), uvAt(at.y, 1), uvAt(at.z, 1)), mat3x4(colourAt(at.x), colourAt(at.y), colourAt(at.z)),
      mat3x2(lightmapUvAt(at.x), lightmapUvAt(at.y), lightmapUvAt(at.z)));
}

// Fills in the varyings at these barycentrics.
void interpolateAttributes(mat3x4 rows, Corners corners, vec3 weights, mat2x3 derivatives) {
  if (LIT) normal = worldNormal(rows, primitiveAndMirror, corners.normals * weights);
  if (TEXTURED) tangent = worldTangent(rows, primitiveAndMirror, corners.tangents * weights);
  uv0 = corners.uv0 * weights;
  uv0Derivatives = corners.uv0 * derivatives;
  lightmapUv = corners.lightmapUvs * weights;
  if (ALL_ATTRIBUTES) {
    uv1 = corners.uv1 * weights;
    uv1Derivatives = corners.uv1 * derivatives;
    vertexColour = corners.colours * weights;
  }
}

void interpolateAttributes(mat3x4 rows, uvec3 at, vec3 weights, mat2x3 derivatives) {
  interpolateAttributes(rows, cornersAt(at), weights, derivatives);
}
#endif
