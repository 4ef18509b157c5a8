// Debug views: wireframe, normals and the UV checker. Include material.glsl and lighting.glsl first.

// The values of `light.debugView`.
const uint NO_DEBUG_VIEW = 0;
const uint WIREFRAME = 1;
const uint NORMALS = 2;

const vec3 WIRE = vec3(0.01, 0.012, 0.02);
const float SQUARES = 8.0;

// Red grows with U and green with V, so that a flip or a seam shows. Squares fade out as they crowd.
vec3 checker(TextureEntry map) {
  vec2 uv = uvOf(map);
  mat2 derivatives = mat2(map.uvTransform) * UV_DERIVATIVES(ALL_ATTRIBUTES && map.uvSet == 1);
  vec2 wave = abs(fract(uv * SQUARES * 0.5 + 0.25) - 0.5) * 4.0 - 1.0;
  vec2 square = clamp(wave / ((abs(derivatives[0]) + abs(derivatives[1])) * SQUARES + 1e-6), -1.0, 1.0);
  vec3 tint = vec3(0.15 + 0.8 * (floor(fract(uv) * SQUARES) / SQUARES), 0.55);
  return tint * tint * (0.65 + 0.35 * square.x * square.y);
}

vec3 debugColour(vec3 vertexNormal, vec3 shadingNormal) {
  if (light.debugView == WIREFRAME) return WIRE;
  if (light.debugView == NORMALS) return toLinear(shadingNormal * 0.5 + 0.5);
  return checker(PRIMITIVE.colourMap) * (0.6 + 0.4 * abs(dot(vertexNormal, frame.forward)));
}
