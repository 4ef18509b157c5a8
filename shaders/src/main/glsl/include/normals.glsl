// Which way a fragment faces. Include material.glsl first.

vec3 unit(vec3 direction, vec3 otherwise) {
  float lengthSquared = dot(direction, direction);
  return lengthSquared > 0.0 ? direction * inversesqrt(lengthSquared) : otherwise;
}

// Of the side that is seen. Geometry without normals is flat.
vec3 smoothNormal() {
  vec3 outward = isFront() ? normal : -normal;
  if (RICH) {
    mat2x3 steps = PLACE_STEPS(position);
    vec3 facet = cross(steps[1], steps[0]);
    if (normal == vec3(0)) outward = facet;
  }
  return unit(outward, -frame.forward);
}

// The smooth normal as a normal map bends it. A back face shows the front's relief from behind.
vec3 bent(vec3 outward, MapEntry map, float scale, vec3 place) {
  if (map.textureSlot == NO_TEXTURE) return outward;
  vec3 bend = texel(map).xyz * 2.0 - 1.0;
  // No normal points inwards: this is a map of two channels.
  if (bend.z <= 0.0) bend.z = sqrt(max(1.0 - dot(bend.xy, bend.xy), 0.0));

  float side = isFront() ? 1.0 : -1.0;
  vec3 front = outward * side;
  mat2 uvSteps = UV_STEPS(RICH && map.uvSet == 1);
  vec3 alongU = PLACE_STEPS(place) * vec2(uvSteps[1].y, -uvSteps[0].y) * sign(determinant(uvSteps));
  // A flat face has no tangents, and its own slopes give what MikkTSpace would.
  bool given = tangent.xyz != vec3(0) && normal != vec3(0);
  vec4 along = given ? tangent : vec4(alongU, determinant(uvSteps) * side);
  vec3 right = unit(along.xyz - front * dot(front, along.xyz), vec3(0));
  vec3 up = cross(front, right) * sign(along.w);
  return unit(mat3(right, up, front) * vec3(bend.xy * scale, bend.z) * side, outward);
}
