// Shading normals and normal mapping. Include material.glsl first.

vec3 safeNormalize(vec3 direction, vec3 otherwise) {
  float lengthSquared = dot(direction, direction);
  return lengthSquared > 0.0 ? direction * inversesqrt(lengthSquared) : otherwise;
}

// The normal of the side that is seen. Geometry without normals is flat shaded.
vec3 interpolatedNormal() {
  vec3 vertexNormal = isFront() ? normal : -normal;
  if (ALL_ATTRIBUTES) {
    mat2x3 derivatives = POSITION_DERIVATIVES(position);
    vec3 facet = cross(derivatives[1], derivatives[0]);
    if (normal == vec3(0)) vertexNormal = facet;
  }
  return safeNormalize(vertexNormal, -frame.forward);
}

// Tangent-space normal mapping. A back face shows the front's relief from behind.
vec3 normalMapped(vec3 vertexNormal, TextureEntry map, float scale, vec3 point) {
  if (map.textureSlot == NO_TEXTURE) return vertexNormal;
  vec3 tangentNormal = sampleTexture(map).xyz * 2.0 - 1.0;
  // No normal points inwards: this is a map of two channels.
  if (tangentNormal.z <= 0.0) tangentNormal.z = sqrt(max(1.0 - dot(tangentNormal.xy, tangentNormal.xy), 0.0));

  float side = isFront() ? 1.0 : -1.0;
  vec3 front = vertexNormal * side;
  mat2 uvDerivatives = UV_DERIVATIVES(ALL_ATTRIBUTES && map.uvSet == 1);
  vec3 alongU =
      POSITION_DERIVATIVES(point) * vec2(uvDerivatives[1].y, -uvDerivatives[0].y) * sign(determinant(uvDerivatives));
  // A flat face has no tangents, and its derivatives give what MikkTSpace would.
  bool given = tangent.xyz != vec3(0) && normal != vec3(0);
  vec4 along = given ? tangent : vec4(alongU, determinant(uvDerivatives) * side);
  vec3 right = safeNormalize(along.xyz - front * dot(front, along.xyz), vec3(0));
  vec3 up = cross(front, right) * sign(along.w);
  return safeNormalize(mat3(right, up, front) * vec3(tangentNormal.xy * scale, tangentNormal.z) * side, vertexNormal);
}
