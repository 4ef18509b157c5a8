// Debug views: wireframe, normals and the UV checker.
#include "material.glsl"
#include "screen.glsl"
#include "normals.glsl"

layout(constant_id = 8) const bool NORMALS = false;
layout(constant_id = 9) const bool CHECKER = false;

layout(location = 0) out vec4 result;

const vec3 WIRE = vec3(0.01, 0.012, 0.02);
const float SQUARES = 8.0;

// Red grows with U and green with V, so that a flip or a seam shows. Squares fade out as they crowd.
vec3 checker(vec2 uv) {
  vec2 wave = abs(fract(uv * SQUARES * 0.5 + 0.25) - 0.5) * 4.0 - 1.0;
  vec2 square = clamp(wave / (fwidth(uv) * SQUARES + 1e-6), -1.0, 1.0);
  vec3 tint = vec3(0.15 + 0.8 * (floor(fract(uv) * SQUARES) / SQUARES), 0.55);
  return tint * tint * (0.65 + 0.35 * square.x * square.y);
}

void main() {
  vec3 vertexNormal = interpolatedNormal();
  vec3 colour = WIRE;
  if (NORMALS) {
    vec3 point = positionFromDepth(gl_FragCoord.xy, gl_FragCoord.z);
    if (TEXTURED) vertexNormal = normalMapped(vertexNormal, MATERIAL.normalMap, MATERIAL.normalScale, point);
    colour = toLinear(vertexNormal * 0.5 + 0.5);
  } else if (CHECKER) {
    colour = checker(uvOf(PRIMITIVE.colourMap)) * (0.6 + 0.4 * abs(dot(vertexNormal, frame.forward)));
  }
  if (isDiscarded(MASKED ? baseColour().a : 1.0)) discard;
  result = vec4(colour, 1);
}
