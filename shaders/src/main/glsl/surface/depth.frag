// Nothing but depth, with the holes of a masked material.
#include "material.glsl"

void main() {
  if (MASKED && isDiscarded(baseColour().a)) discard;
}
