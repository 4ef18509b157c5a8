// The material of the part that a fragment belongs to.
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#define FLOW in
#include "surface.glsl"

layout(set = 0, binding = 0) uniform sampler samplers[];
layout(set = 0, binding = 1) uniform texture2D textures[];

const uint NO_TEXTURE = ~0u;

// What the rasteriser knows of a fragment. Steps are the changes to the next pixel in X and in Y.
#ifdef COMPUTED
vec3 fragment;
bool facesEye;
mat2x3 placeSteps;
mat2 uv0Steps;
mat2 uv1Steps;
#define PLACE_STEPS(place) placeSteps
#define UV_STEPS(second) ((second) ? uv1Steps : uv0Steps)
#else
#define fragment gl_FragCoord.xyz
#define facesEye gl_FrontFacing
#define PLACE_STEPS(place) mat2x3(dFdx(place), dFdy(place))
#define UV_STEPS(second) mat2(dFdx((second) ? uv1 : uv0), dFdy((second) ? uv1 : uv0))
#endif

#ifdef COMPUTED
#define PART frame.scene.parts.at[markedPart & ~MIRRORED]
#else
// Told that all lanes have one part, lavapipe reads each field once, not lane by lane.
#define PART frame.scene.parts.at[(LAVAPIPE ? subgroupBroadcastFirst(markedPart) : markedPart) & ~MIRRORED]
#endif
#define DETAILS frame.scene.details.at[PART.details]

#ifndef COMPUTED
// Lavapipe goes on shading blocks of which no sample is left.
bool nothingToShade() {
  return LAVAPIPE && subgroupAll(gl_HelperInvocation);
}
#endif

vec2 uvOf(MapEntry map) {
  return map.uvTransform * vec3(RICH && map.uvSet == 1 ? uv1 : uv0, 1);
}

// White if the material has no such map.
vec4 texel(MapEntry map) {
  if (map.textureSlot == NO_TEXTURE) return vec4(1);
#define MAP nonuniformEXT(sampler2D(textures[nonuniformEXT(map.textureSlot)], samplers[nonuniformEXT(map.samplerSlot)]))
#ifdef COMPUTED
  mat2 steps = mat2(map.uvTransform) * UV_STEPS(RICH && map.uvSet == 1);
  if (!LAVAPIPE) return textureGrad(MAP, uvOf(map), steps[0], steps[1]);
  // Given slopes, lavapipe mixes up those of neighbouring lanes. This is the level that it would take.
  vec2 size = textureSize(textures[nonuniformEXT(map.textureSlot)], 0);
  // The axes of the ellipse that a pixel covers, in texels.
  vec2 x = steps[0] * size, y = steps[1] * size;
  float major = 0.5 * (length(vec2(x.x + y.y, x.y - y.x)) + length(vec2(x.x - y.y, x.y + y.x)));
  float minor = abs(x.x * y.y - x.y * y.x) / max(major, 1e-20);
  return textureLod(MAP, uvOf(map), log2(max(minor, major / 4.0)));
#else
  return texture(MAP, uvOf(map));
#endif
}

vec4 baseColour() {
  return (RICH ? PART.colour * vertexColour : PART.colour) * texel(PART.colourMap);
}

// Blended parts share one draw whatever their sides and mirroring, so faces are told apart here.
bool isFront() {
  return facesEye != (BLENDED && markedPart >= MIRRORED);
}

bool isDropped(float alpha) {
  return (MASKED && alpha < PART.alphaCutoff) || (BLENDED && !isFront() && PART.doubleSided == 0);
}
