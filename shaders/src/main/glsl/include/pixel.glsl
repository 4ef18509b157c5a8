// The fragment's pixel, for indexing a buffer. A picture with an odd side has helper invocations past
// its edge, and nothing checks the bounds of what they read by address.
uvec2 pixelWithin(uvec2 size) {
  return min(uvec2(gl_FragCoord.xy), size - 1);
}
