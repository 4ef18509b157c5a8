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
#define DETAILS frame.scene.details.at[PART.details]

// Lavapipe goes on shading blocks of which no sample is left.
bool nothingToShade() {
  return LAVAPIPE && subgroupAll(gl_HelperInvocation);
}

vec2 uvOf(MapEntry map) {
  return map.uvTransform * vec3(RICH && map.uvSet == 1 ? uv1 : uv0, 1);
}

// White if the material has no such map.
vec4 texel(MapEntry map) {
  if (map.textureSlot == NO_TEXTURE) return vec4(1);
  return texture(
      nonuniformEXT(sampler2D(textures[nonuniformEXT(map.textureSlot)], samplers[nonuniformEXT(map.samplerSlot)])),
      uvOf(map));
}

vec4 baseColour() {
  return (RICH ? PART.colour * vertexColour : PART.colour) * texel(PART.colourMap);
}

// Blended parts share one draw whatever their sides and mirroring, so faces are told apart here.
bool isFront() {
  return gl_FrontFacing != (BLENDED && markedPart >= MIRRORED);
}

bool isDropped(float alpha) {
  return (MASKED && alpha < PART.alphaCutoff) || (BLENDED && !isFront() && PART.doubleSided == 0);
}
