// The depth-only pass, with alpha testing.
#include "material.glsl"

void main() {
  if (MASKED && isDiscarded(baseColour().a)) discard;
}
