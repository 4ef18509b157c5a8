// Attribute interpolation for the visibility buffer: barycentrics and their analytic derivatives give what the
// hardware would hand to a fragment shader. Include visibility-buffer.glsl and material.glsl first.

// These read the fields of `VertexFormat.FORMAT`.
vec3 normalAt(uint word) {
  return vec3(unpackSnorm2x16(raster.vertices.at[word + 3]), unpackSnorm2x16(raster.vertices.at[word + 4]).x);
}

vec4 tangentAt(uint word) {
  return unpackSnorm4x8(raster.vertices.at[word + 5]);
}

vec2 uvAt(uint word, uint set) {
  return uintBitsToFloat(uvec2(raster.vertices.at[word + 6 + 2 * set], raster.vertices.at[word + 7 + 2 * set]));
}

vec4 colourAt(uint word) {
  return vec4(unpackUnorm2x16(raster.vertices.at[word + 10]), unpackUnorm2x16(raster.vertices.at[word + 11]));
}

vec3 barycentrics(vec2 point, vec4 a, vec4 b, vec4 c) {
  vec3 weights = edgeFunctions(point, a.xy, b.xy, c.xy) * vec3(a.w, b.w, c.w);
  return weights / (weights.x + weights.y + weights.z);
}

void interpolate(uint item, uint index, vec2 point, float depth) {
  RasterQueue queue = raster.queue.at[0];
  DrawInstance instance = queue.instances.at[item];
  uvec3 at = vertexOffsets(frame.scene.lods.at[queue.lods.at[item]], index);
  mat3 points = mat3(positionAt(at.x), positionAt(at.y), positionAt(at.z));
  mat4 toClip = toClipOf(instance);
  vec4 a = project(toClip, points[0]);
  vec4 b = project(toClip, points[1]);
  vec4 c = project(toClip, points[2]);
  vec3 weights = barycentrics(point, a, b, c);
  mat2x3 derivatives =
      mat2x3(barycentrics(point + vec2(1, 0), a, b, c) - weights, barycentrics(point + vec2(0, 1), a, b, c) - weights);

  mat3x4 rows = mat3x4(instance.x, instance.y, instance.z);
  primitiveAndMirror = instance.primitive;
  fragCoord = vec3(point, depth);
  frontFacing = edgeFunctions(a.xy, a.xy, b.xy, c.xy).x < 0.0 != instance.primitive >= MIRRORED;
  positionDerivatives = transpose(mat3(rows)) * points * derivatives;
  if (LIT) {
    normal = worldNormal(rows, instance.primitive, mat3(normalAt(at.x), normalAt(at.y), normalAt(at.z)) * weights);
  }
  if (TEXTURED) {
    mat3x4 tangents = mat3x4(tangentAt(at.x), tangentAt(at.y), tangentAt(at.z));
    tangent = worldTangent(rows, instance.primitive, tangents * weights);
  }
  mat3x2 uvs = mat3x2(uvAt(at.x, 0), uvAt(at.y, 0), uvAt(at.z, 0));
  uv0 = uvs * weights;
  uv0Derivatives = uvs * derivatives;
  if (ALL_ATTRIBUTES) {
    uvs = mat3x2(uvAt(at.x, 1), uvAt(at.y, 1), uvAt(at.z, 1));
    uv1 = uvs * weights;
    uv1Derivatives = uvs * derivatives;
    vertexColour = mat3x4(colourAt(at.x), colourAt(at.y), colourAt(at.z)) * weights;
  }
}
