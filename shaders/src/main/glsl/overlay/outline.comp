// A bold line around the selection, and a fine one between its nodes. The view's visibility buffer has the
// selection alone.
#include "per-pixel.glsl"
#include "view.glsl"
#include "hdr.glsl"

layout(push_constant) uniform OutlineConstants {
  Pairs pixels;
  int width;
};

const vec3 ORANGE = vec3(1.0, 0.36, 0.03);

uint sampleAt(ivec2 pixel) {
  return firstSampleOf(clamp(pixel, ivec2(0), ivec2(view.target.size) - 1));
}

bool isSelected(ivec2 pixel) {
  return visibilityAt(sampleAt(pixel)).y != 0;
}

uint nodeAt(ivec2 pixel) {
  return view.items.at[unpackItem(visibilityAt(sampleAt(pixel)))].node;
}

// How many of four pixels around this one are selected.
float around(ivec2 pixel, ivec2 offset) {
  ivec2 across = ivec2(-offset.y, offset.x);
  return dot(vec4(isSelected(pixel + offset), isSelected(pixel + across), isSelected(pixel - offset),
      isSelected(pixel - across)), vec4(1));
}

void main() {
  ivec2 pixel = threadPixel();
  if (isOutside(pixel, view.target.size)) return;
  int diagonal = (width + 1) / 2;
  float alpha = 0.0;
  if (!isSelected(pixel)) {
    // A single hit is the line's soft edge.
    alpha = min(0.6 * (around(pixel, ivec2(width, 0)) + around(pixel, ivec2(diagonal))), 1.0);
  } else {
    uint node = nodeAt(pixel);
    for (int axis = 0; axis < 2; axis++) {
      ivec2 next = pixel + diagonal * ivec2(1 - axis, axis);
      if (isSelected(next) && nodeAt(next) != node) alpha = 0.7;
    }
  }
  uint at = sampleAt(pixel);
  if (alpha > 0.0) pixels.at[at] = packColour(over(vec4(ORANGE, 1) * alpha, unpackColour(pixels.at[at])));
}
