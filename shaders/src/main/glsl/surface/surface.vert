#define IN_OUT out
#include "surface.glsl"

layout(push_constant) uniform SurfaceConstants {
  mat4 toClip;
};

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inTangent;
layout(location = 3) in vec2 inUv0;
layout(location = 4) in vec2 inUv1;
layout(location = 5) in vec4 inColour;

// Instance attributes, not reads from a buffer: a software driver fetches these once for many
// vertices, and would gather the others lane by lane.
layout(location = 6) in vec4 inX;
layout(location = 7) in vec4 inY;
layout(location = 8) in vec4 inZ;
layout(location = 9) in uint inPrimitive;
layout(location = 10) in uint inNode;

void main() {
  mat3x4 rows = mat3x4(inX, inY, inZ);
  vec3 world = vec4(inPosition, 1) * rows;
  gl_Position = toClip * vec4(world, 1);
  if (POINTS) gl_PointSize = 1.0;

  if (LIT) normal = worldNormal(rows, inPrimitive, inNormal);
  if (TEXTURED) tangent = worldTangent(rows, inPrimitive, inTangent);
  uv0 = inUv0;
  primitiveAndMirror = inPrimitive;
  node = inNode;
  if (ALL_ATTRIBUTES) {
    uv1 = inUv1;
    vertexColour = inColour;
    position = world;
  }
}
