// The hardware's share of a visibility buffer.
#include "material.glsl"
#include "attachment-ids.glsl"

layout(location = 0) out vec4 result;

void main() {
  if (MASKED && isDiscarded(baseColour().a)) discard;
  result = idsToColour(itemAndTriangle);
}
