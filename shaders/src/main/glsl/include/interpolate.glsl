// Works out for a point of a speck what a rasteriser would have handed to a fragment shader. Include
// speck.glsl and material.glsl first.

// These read the fields of `Vertices.FORMAT`.
vec3 normalAt(uint word) {
  return vec3(unpackSnorm2x16(speck.vertices.at[word + 3]), unpackSnorm2x16(speck.vertices.at[word + 4]).x);
}

vec4 tangentAt(uint word) {
  return unpackSnorm4x8(speck.vertices.at[word + 5]);
}

vec2 uvAt(uint word, uint set) {
  return uintBitsToFloat(uvec2(speck.vertices.at[word + 6 + 2 * set], speck.vertices.at[word + 7 + 2 * set]));
}

vec4 colourAt(uint word) {
  return vec4(unpackUnorm2x16(speck.vertices.at[word + 10]), unpackUnorm2x16(speck.vertices.at[word + 11]));
}

vec3 weightsAt(vec2 point, vec4 a, vec4 b, vec4 c) {
  vec3 weights = areasAt(point, a.xy, b.xy, c.xy) * vec3(a.w, b.w, c.w);
  return weights / (weights.x + weights.y + weights.z);
}

void interpolate(uint item, uint index, vec2 point, float depth) {
  SpeckList list = speck.list.at[0];
  Drawn drawn = list.drawn.at[item];
  uvec3 at = cornersOf(frame.scene.levels.at[list.levels.at[item]], index);
  mat3 points = mat3(positionAt(at.x), positionAt(at.y), positionAt(at.z));
  mat4 toClip = toClipOf(drawn);
  vec4 a = project(toClip, points[0]);
  vec4 b = project(toClip, points[1]);
  vec4 c = project(toClip, points[2]);
  vec3 weights = weightsAt(point, a, b, c);
  mat2x3 steps = mat2x3(weightsAt(point + vec2(1, 0), a, b, c) - weights, weightsAt(point + vec2(0, 1), a, b, c) - weights);

  mat3x4 rows = mat3x4(drawn.x, drawn.y, drawn.z);
  markedPart = drawn.part;
  fragment = vec3(point, depth);
  facesEye = areasAt(a.xy, a.xy, b.xy, c.xy).x < 0.0 != drawn.part >= MIRRORED;
  placeSteps = transpose(mat3(rows)) * points * steps;
  if (LIT) normal = turnedNormal(rows, drawn.part, mat3(normalAt(at.x), normalAt(at.y), normalAt(at.z)) * weights);
  if (MAPPED) tangent = turnedTangent(rows, drawn.part, mat3x4(tangentAt(at.x), tangentAt(at.y), tangentAt(at.z)) * weights);
  mat3x2 uvs = mat3x2(uvAt(at.x, 0), uvAt(at.y, 0), uvAt(at.z, 0));
  uv0 = uvs * weights;
  uv0Steps = uvs * steps;
  if (RICH) {
    uvs = mat3x2(uvAt(at.x, 1), uvAt(at.y, 1), uvAt(at.z, 1));
    uv1 = uvs * weights;
    uv1Steps = uvs * steps;
    vertexColour = mat3x4(colourAt(at.x), colourAt(at.y), colourAt(at.z)) * weights;
  }
}
