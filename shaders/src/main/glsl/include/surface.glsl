// The surface shaders' specialisation constants and varyings. A variant pays only for what it switches on.
#include "frame.glsl"

layout(constant_id = 0) const bool LIT = true;
layout(constant_id = 1) const bool MASKED = false;
// It is drawn by the forward pass, and not through the visibility buffer.
layout(constant_id = 2) const bool FORWARD = false;
// The geometry has vertex colours or a second UV set, or lacks normals.
layout(constant_id = 3) const bool ALL_ATTRIBUTES = false;
layout(constant_id = 4) const bool POINTS = false;
// The material has maps other than its base colour's.
layout(constant_id = 5) const bool TEXTURED = false;

// IN_OUT is `out` in the vertex shader and `in` after it. A compute shader fills these in itself.
#ifdef COMPUTE_SHADING
#define VARYING(index, how)
#else
#define VARYING(index, how) layout(location = index) how IN_OUT
#endif
VARYING(0, smooth) vec3 normal;
VARYING(1, smooth) vec2 uv0;
VARYING(2, flat) uint primitiveAndMirror;
VARYING(3, flat) uvec2 itemAndTriangle;
VARYING(4, smooth) vec2 uv1;
VARYING(5, smooth) vec4 vertexColour;
VARYING(6, smooth) vec3 position;
VARYING(7, smooth) vec4 tangent;
// In texels. Charts have no gutters, so it must not be extrapolated.
VARYING(8, centroid) vec2 lightmapUv;

// The cofactors are the inverse transpose times the determinant, whose sign is then taken out.
vec3 worldNormal(mat3x4 rows, uint primitive, vec3 local) {
  mat3 m = mat3(rows);
  return local * mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * (primitive >= MIRRORED ? -1.0 : 1.0);
}

vec4 worldTangent(mat3x4 rows, uint primitive, vec4 local) {
  return vec4(local.xyz * mat3(rows), primitive >= MIRRORED ? -local.w : local.w);
}
