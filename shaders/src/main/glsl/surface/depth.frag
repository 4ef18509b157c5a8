// The hardware's share of a shadow map, with alpha testing.
#include "material.glsl"

void main() {
  if (MASKED && isDiscarded(baseColour().a)) discard;
}
