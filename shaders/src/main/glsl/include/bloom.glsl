// Bloom: a pyramid of the picture's bright parts, each level with half the side of the one before. Include
// hdr.glsl first.
struct BloomLevel {
  Pairs texels;
  ivec2 size;
};

vec3 bloomTexel(BloomLevel level, ivec2 texel) {
  ivec2 inside = clamp(texel, ivec2(0), level.size - 1);
  return unpackColour(level.texels.at[inside.y * level.size.x + inside.x]).rgb;
}

// A level, interpolated at a texel of the one before it.
vec3 upsampleBloom(BloomLevel level, ivec2 finer) {
  ivec2 near = finer >> 1, far = near + (finer & 1) * 2 - 1;
  return (9.0 * bloomTexel(level, near) + bloomTexel(level, far)
      + 3.0 * (bloomTexel(level, ivec2(near.x, far.y)) + bloomTexel(level, ivec2(far.x, near.y)))) / 16.0;
}
