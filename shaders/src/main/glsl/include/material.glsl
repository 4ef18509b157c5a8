// The material of the part that a fragment belongs to.
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#define FLOW in
#include "surface.glsl"

layout(set = 0, binding = 0) uniform sampler samplers[];
layout(set = 0, binding = 1) uniform texture2D textures[];

const uint NO_TEXTURE = ~0u;

// Told that all lanes have one part, lavapipe reads each field once, not lane by lane.
#define PART frame.scene.parts.at[(LAVAPIPE ? subgroupBroadcastFirst(markedPart) : markedPart) & ~MIRRORED]

// Lavapipe goes on shading blocks of which no sample is left.
bool nothingToShade() {
  return LAVAPIPE && subgroupAll(gl_HelperInvocation);
}

vec4 baseColour() {
  vec4 colour = RICH ? PART.colour * vertexColour : PART.colour;
  uint slot = PART.textureSlot;
  if (slot != NO_TEXTURE) {
    vec2 uv = PART.uvTransform * vec3(RICH && PART.uvSet == 1 ? uv1 : uv0, 1);
    colour *= texture(nonuniformEXT(sampler2D(textures[nonuniformEXT(slot)], samplers[nonuniformEXT(PART.samplerSlot)])), uv);
  }
  return colour;
}

bool cutOut(float alpha) {
  return MASKED && alpha < PART.alphaCutoff;
}
