// Linear light, with premultiplied alpha. Particles give their own light.
#define IN_OUT in
#include "particle.glsl"
#include "forward-depth.glsl"
#include "bindless.glsl"

layout(location = 0) out vec4 result;

void main() {
  vec4 shown = colour;
  if (TEXTURED) {
    shown *= texture(BINDLESS(textureSlot, samplerSlot), corner * 0.5 + 0.5);
  } else {
    shown.a *= 1.0 - smoothstep(0.1, 1.0, dot(corner, corner));
  }
  int unhidden = unhiddenSamples();
  gl_SampleMask[0] = unhidden;
  if (unhidden == 0) discard;
  result = vec4(shown.rgb, 1) * shown.a;
}
