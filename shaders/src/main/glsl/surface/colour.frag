// Linear light, with premultiplied alpha.
#include "shading.glsl"

layout(location = 0) out vec4 result;

void main() {
  if (nothingToShade()) return;
  vec4 base = baseColour();
  vec4 colour = shadeSurface(base);
  if (isDiscarded(base.a)) discard;
  result = BLENDED ? colour * clamp(base.a, 0.0, 1.0) : colour;
}
