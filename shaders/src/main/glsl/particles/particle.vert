// A billboard for each particle.
#define IN_OUT out
#include "particle.glsl"

layout(location = 0) in vec4 inPosition;
layout(location = 1) in vec4 inVelocity;
layout(location = 2) in vec4 inColour;

void main() {
  vec4 now = inPosition + inVelocity * sinceStep;
  gl_Position = frame.toClip * vec4(world * vec4(now.xyz, 1) - vec3(0, now.w * scale, 0), 1);

  mat4 rows = transpose(frame.toClip);
  vec2 extent = halfSize * vec2(length(rows[0].xyz), length(rows[1].xyz));
  // One smaller than a pixel would flicker, so it is drawn larger, and fainter to match.
  float share = clamp(0.5 * extent.y * frame.size.y / gl_Position.w, 1e-4, 1.0);
  corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
  gl_Position.xy += corner * extent / share;
  colour = vec4(inColour.rgb, inColour.a * share * share);
}
