// Shadow map lookup. A map is a square of floats in a buffer, which is where the compute rasteriser draws.
#ifndef SHADOW_MAP
#define SHADOW_MAP

// Percentage-closer filtering (PCF): the lit share of a box of `width` - 1 texels a side, around a point in texels.
float litShare(Uints map, int side, vec2 point, float depth, const int width) {
  point = clamp(point - 0.5 * (width - 1), vec2(0), vec2(side - width + 0.999));
  ivec2 first = roundToInt(floor(point));
  vec2 inside = point - first;
  float sum = 0.0;
  for (int y = 0; y < width; y++) {
    float row = 0.0;
    for (int x = 0; x < width; x++) {
      float weight = x == 0 ? 1.0 - inside.x : x == width - 1 ? inside.x : 1.0;
      row += depth >= uintBitsToFloat(map.at[(first.y + y) * side + first.x + x]) ? weight : 0.0;
    }
    sum += row * (y == 0 ? 1.0 - inside.y : y == width - 1 ? inside.y : 1.0);
  }
  return sum / ((width - 1) * (width - 1));
}

#endif
