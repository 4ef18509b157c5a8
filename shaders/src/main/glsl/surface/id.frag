// The id buffer: the node that covers the pixel, counted from 1.
#include "material.glsl"

layout(location = 0) out uint result;

void main() {
  if (MASKED && isDiscarded(baseColour().a)) discard;
  result = node + 1;
}
