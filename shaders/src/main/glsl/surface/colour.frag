// The forward pass's surfaces: linear light, with premultiplied alpha.
#include "view.glsl"

#define NODE view.items.at[itemAndTriangle.x].node

#include "shading.glsl"
#include "forward-depth.glsl"

layout(constant_id = 8) const bool BLENDED = false;

layout(location = 0) out vec4 result;

void main() {
  int unhidden = unhiddenSamples();
  gl_SampleMask[0] = unhidden;
  if (subgroupAll(unhidden == 0 || gl_HelperInvocation)) {
    discard;
    return;
  }
  vec4 base = baseColour();
  vec4 colour = shadeSurface(base, 1.0);
  if (unhidden == 0 || isDiscarded(base.a)) discard;
  result = BLENDED ? colour * clamp(base.a, 0.0, 1.0) : colour;
}
