// Linear light, with premultiplied alpha.
#include "material.glsl"
#include "sky.glsl"

layout(location = 0) out vec4 result;

vec3 lightOn(bool front) {
  vec3 outward = front ? normal : -normal;
  if (RICH) {
    vec3 facet = cross(dFdy(position), dFdx(position));
    if (normal == vec3(0)) outward = facet;
  }
  float lengthSquared = dot(outward, outward);
  return lengthSquared > 0.0 ? daylight(outward * inversesqrt(lengthSquared)) : SKYLIGHT;
}

void main() {
  if (nothingToShade()) return;
  // Blended parts share one draw whatever their sides and mirroring, so faces are told apart here.
  bool front = gl_FrontFacing != (BLENDED && markedPart >= MIRRORED);
  vec4 colour = baseColour();
  if (LIT && PART.unlit == 0) colour.rgb *= lightOn(front);
  if (cutOut(colour.a) || (BLENDED && !front && PART.doubleSided == 0)) discard;
  result = BLENDED ? vec4(colour.rgb, 1) * clamp(colour.a, 0.0, 1.0) : vec4(colour.rgb, 1);
}
