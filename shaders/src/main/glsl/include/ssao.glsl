// Screen-space ambient occlusion (SSAO), at half of the picture's side. A texel stands for the first sample of
// its first pixel, and is one word: the upper 24 bits of its view depth, and its occlusion. Include screen.glsl
// first.

// Where nothing is drawn, and past the edge, lies something very far away.
const float FAR_AWAY = 1e15;

ivec2 ssaoSize() {
  return roundToInt(frame.size) + 1 >> 1;
}

uint ssaoIndex(ivec2 texel) {
  ivec2 inside = clamp(texel, ivec2(0), ssaoSize() - 1);
  return inside.y * ssaoSize().x + inside.x;
}

uint packOcclusion(float viewDepth, float occlusion) {
  return floatBitsToUint(viewDepth) & ~255 | roundToInt(occlusion * 255.0);
}

float occlusionIn(uint texel) {
  return int(texel & 255) * (1.0 / 255.0);
}

// The height of the picture at a view depth, in the scene's units.
float viewHeightAt(float viewDepth) {
  return 2.0 * (isOrthographic() ? 1.0 : viewDepth) / length(transpose(frame.toClip)[1].xyz);
}

// The bilateral weight of a texel: whether it lies on the surface at this view depth.
float depthWeight(uint texel, float viewDepth, float viewHeight) {
  return clamp(2.0 - 35.0 / viewHeight * abs(uintBitsToFloat(texel) - viewDepth), 0.0, 1.0);
}

// The four texels around a pixel, and their bilinear weights.
struct OcclusionTaps {
  uvec4 texels;
  vec4 weights;
};

OcclusionTaps occlusionAround(Uints texels, ivec2 pixel) {
  OcclusionTaps taps;
  // The blur has an even width, and so moves each texel by a half.
  vec2 inside = vec2(pixel + 1 & 1) * 0.5;
  for (int i = 0; i < 4; i++) {
    ivec2 corner = ivec2(i % 2, i / 2);
    vec2 weights = mix(1.0 - inside, inside, corner) + 0.01;
    taps.texels[i] = texels.at[ssaoIndex((pixel + 1 >> 1) + corner)];
    taps.weights[i] = weights.x * weights.y;
  }
  return taps;
}

// The share of the ambient light that reaches a surface. One that no texel shows is too thin to be occluded.
float upsampleOcclusion(OcclusionTaps taps, float viewDepth) {
  vec2 sum = vec2(0, 1e-7);
  float viewHeight = viewHeightAt(viewDepth);
  for (int i = 0; i < 4; i++) {
    sum += vec2(occlusionIn(taps.texels[i]), 1) * (taps.weights[i] * depthWeight(taps.texels[i], viewDepth, viewHeight));
  }
  return 1.0 - sum.x / sum.y;
}
