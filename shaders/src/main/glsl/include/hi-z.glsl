// Hi-Z occlusion culling: tests a box against the depth pyramid, whose texels hold the upper word of the
// farthest visibility sample under them. Its first level has half of the picture's side. Include
// visibility-buffer.glsl first.

bool isOccluded(Uints hiZ, uint levels, mat4 toClip, MeshEntry box) {
  vec2 low = vec2(1e9);
  vec2 high = vec2(-1e9);
  float nearest = 0.0;
  for (int i = 0; i < 8; i++) {
    vec4 corner = project(toClip, box.centre + box.extent * (2 * (ivec3(i, i >> 1, i >> 2) & 1) - 1));
    low = min(low, corner.xy);
    high = max(high, corner.xy);
    nearest = max(nearest, corner.z);
  }
  uvec2 first = uvec2(clamp(low, vec2(0), raster.size - 1.0)) / 2;
  uvec2 last = uvec2(clamp(high, vec2(0), raster.size - 1.0)) / 2;
  uvec2 size = (raster.size + 1) / 2;
  uint start = 0;
  for (uint level = 1; level < levels && any(greaterThan(last - first, uvec2(3))); level++) {
    start += size.x * size.y;
    size = (size + 1) / 2;
    first /= 2;
    last /= 2;
  }

  // The margin is for rounding, by which a triangle can be nearer than its box.
  uint front = packVisibility(min(nearest * 1.0001, 1.0), 0, 0).y | 15;
  for (uvec2 texel = first; texel.y <= last.y;
      texel = texel.x < last.x ? texel + uvec2(1, 0) : uvec2(first.x, texel.y + 1)) {
    if (hiZ.at[start + texel.y * size.x + texel.x] <= front) return false;
  }
  return true;
}
