// Compute skinning and morphing: deforms one primitive's vertices into a copy, which is then drawn like any
// geometry.
#include "compute.glsl"

ARRAY(Floats, float);
ARRAY(Vectors, vec3);
ARRAY(Matrices, mat4x3);

layout(push_constant) uniform DeformConstants {
  Uints rest;
  Uints posed;
  // For each vertex, the index of the file's vertex that it was made from, which indexes the next three.
  Uints sources;
  Uints joints;
  Floats jointWeights;
  Vectors offsets;
  Matrices jointMatrices;
  Floats targetWeights;
  uint vertexCount;
  uint sourceCount;
  uint vertexWords;
  uint influences;
  uint targets;
  uint streams;
};

// Where a vertex's attributes begin, in words. Its position is first.
const uint NORMAL = 3;
const uint TANGENT = 5;
const uint UNMOVED = 6;

// Zero, which stands for a direction that the file lacks, stays zero.
vec3 safeNormalize(vec3 direction) {
  float lengthSquared = dot(direction, direction);
  return lengthSquared > 0.0 ? direction * inversesqrt(lengthSquared) : vec3(0);
}

void main() {
  if (gl_GlobalInvocationID.x >= vertexCount) return;
  uint source = sources.at[gl_GlobalInvocationID.x];
  uint at = gl_GlobalInvocationID.x * vertexWords;

  vec3 position = uintBitsToFloat(uvec3(rest.at[at], rest.at[at + 1], rest.at[at + 2]));
  vec3 normal = vec3(unpackSnorm2x16(rest.at[at + NORMAL]), unpackSnorm2x16(rest.at[at + NORMAL + 1]).x);
  vec4 tangent = unpackSnorm4x8(rest.at[at + TANGENT]);
  bool turnsNormal = streams > 1 && normal != vec3(0);
  bool turnsTangent = streams > 2 && tangent.xyz != vec3(0);

  if (targets > 0) {
    uint target = 0;
    // Tested at the bottom: see the rule for loops in prelude.glsl.
    do {
      float weight = targetWeights.at[target];
      if (weight != 0.0) {
        uint first = target * streams * sourceCount + source;
        position += weight * offsets.at[first];
        if (turnsNormal) normal += weight * offsets.at[first + sourceCount];
        if (turnsTangent) tangent.xyz += weight * offsets.at[first + 2 * sourceCount];
      }
    } while (++target < targets);
  }

  if (influences > 0) {
    mat4x3 skin = mat4x3(0);
    for (uint i = source * influences; i < (source + 1) * influences; i++) {
      skin += jointWeights.at[i] * jointMatrices.at[joints.at[i]];
    }
    mat3 cofactors = mat3(cross(skin[1], skin[2]), cross(skin[2], skin[0]), cross(skin[0], skin[1]));
    float handedness = dot(skin[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    position = skin * vec4(position, 1);
    normal = cofactors * normal * handedness;
    tangent = vec4(mat3(skin) * tangent.xyz, tangent.w * handedness);
  }

  normal = safeNormalize(normal);
  for (uint i = 0; i < 3; i++) posed.at[at + i] = floatBitsToUint(position[i]);
  posed.at[at + NORMAL] = packSnorm2x16(normal.xy);
  posed.at[at + NORMAL + 1] = packSnorm2x16(vec2(normal.z, 0));
  posed.at[at + TANGENT] = packSnorm4x8(vec4(safeNormalize(tangent.xyz), tangent.w));
  for (uint i = UNMOVED; i < vertexWords; i++) posed.at[at + i] = rest.at[at + i];
}
