// Compute skinning and morphing: deforms primitives' vertices into copies, which are then drawn like any geometry.
#include "dispatch.glsl"

ARRAY(Vectors, vec3);
ARRAY(Matrices, mat4x3);

struct DeformEntry {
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

layout(buffer_reference, buffer_reference_align = 8) buffer DeformEntries { DeformEntry at[]; };

layout(push_constant) uniform SkinningConstants {
  DeformEntries entries;
  // For each workgroup, its entry and its first vertex.
  Pairs groups;
  uint groupCount;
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
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  if (group >= groupCount) return;
  DeformEntry entry = entries.at[groups.at[group].x];
  uint vertex = groups.at[group].y + localIndex();
  if (vertex >= entry.vertexCount) return;
  uint source = entry.sources.at[vertex];
  uint at = vertex * entry.vertexWords;

  Uints rest = entry.rest, posed = entry.posed;
  vec3 position = uintBitsToFloat(uvec3(rest.at[at], rest.at[at + 1], rest.at[at + 2]));
  vec3 normal = vec3(unpackSnorm2x16(rest.at[at + NORMAL]), unpackSnorm2x16(rest.at[at + NORMAL + 1]).x);
  vec4 tangent = unpackSnorm4x8(rest.at[at + TANGENT]);
  bool turnsNormal = entry.streams > 1 && normal != vec3(0);
  bool turnsTangent = entry.streams > 2 && tangent.xyz != vec3(0);

  if (entry.targets > 0) {
    uint target = 0;
    // Tested at the bottom: see the rule for loops in prelude.glsl.
    do {
      float weight = entry.targetWeights.at[target];
      if (weight != 0.0) {
        uint first = target * entry.streams * entry.sourceCount + source;
        position += weight * entry.offsets.at[first];
        if (turnsNormal) normal += weight * entry.offsets.at[first + entry.sourceCount];
        if (turnsTangent) tangent.xyz += weight * entry.offsets.at[first + 2 * entry.sourceCount];
      }
    } while (++target < entry.targets);
  }

  if (entry.influences > 0) {
    mat4x3 skin = mat4x3(0);
    for (uint i = source * entry.influences; i < (source + 1) * entry.influences; i++) {
      skin += entry.jointWeights.at[i] * entry.jointMatrices.at[entry.joints.at[i]];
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
  for (uint i = UNMOVED; i < entry.vertexWords; i++) posed.at[at + i] = rest.at[at + i];
}
