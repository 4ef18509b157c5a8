#define FLOW out
#include "surface.glsl"

layout(push_constant) uniform SurfaceStep {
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
layout(location = 9) in uint inPart;
layout(location = 10) in uint inNode;

void main() {
  vec3 world = vec4(inPosition, 1) * mat3x4(inX, inY, inZ);
  gl_Position = toClip * vec4(world, 1);
  if (POINTS) gl_PointSize = 1.0;

  if (LIT) {
    // The cofactors are the inverse transpose times the determinant, whose sign is then taken out.
    mat3 cofactors = mat3(cross(inY.xyz, inZ.xyz), cross(inZ.xyz, inX.xyz), cross(inX.xyz, inY.xyz));
    float handedness = inPart >= MIRRORED ? -1.0 : 1.0;
    normal = inNormal * cofactors * handedness;
    if (MAPPED) {
      tangent = vec4(vec4(inTangent.xyz, 0) * mat3x4(inX, inY, inZ), inTangent.w * handedness);
    }
  }
  uv0 = inUv0;
  markedPart = inPart;
  node = inNode;
  if (RICH) {
    uv1 = inUv1;
    vertexColour = inColour;
    position = world;
  }
}
