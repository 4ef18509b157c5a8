// Material and bindless texture access for the primitive that a fragment belongs to.
#define IN_OUT in
#include "surface.glsl"
#include "bindless.glsl"

const uint NO_TEXTURE = ~0u;

// The fragment shader's built-in inputs and screen-space derivatives, which a compute shader fills in itself.
#ifdef COMPUTE_SHADING
vec2 fragCoord;
bool frontFacing;
mat2x3 positionDerivatives;
mat2 uv0Derivatives;
mat2 uv1Derivatives;
#define POSITION_DERIVATIVES(point) positionDerivatives
#define UV_DERIVATIVES(second) ((second) ? uv1Derivatives : uv0Derivatives)
#else
#define fragCoord gl_FragCoord.xy
#define frontFacing gl_FrontFacing
#define POSITION_DERIVATIVES(point) mat2x3(dFdx(point), dFdy(point))
#define UV_DERIVATIVES(second) mat2(dFdx((second) ? uv1 : uv0), dFdy((second) ? uv1 : uv0))
#endif

#if defined(PRIMITIVE)
// The shader keeps a copy of its own.
#elif defined(COMPUTE_SHADING)
#define PRIMITIVE frame.scene.primitives.at[primitiveAndMirror & ~MIRRORED]
#else
// Scalarisation: lavapipe shades one primitive at a time. Told so, it reads each field once, not lane by lane.
#define PRIMITIVE \
    frame.scene.primitives.at[(LAVAPIPE ? subgroupBroadcastFirst(primitiveAndMirror) : primitiveAndMirror) & ~MIRRORED]
#endif
#define MATERIAL frame.scene.materials.at[PRIMITIVE.materialRow]

vec2 uvOf(TextureEntry map) {
  return map.uvTransform * vec3(ALL_ATTRIBUTES && map.uvSet == 1 ? uv1 : uv0, 1);
}

// White if the material has no such map.
vec4 sampleTexture(TextureEntry map) {
  if (map.textureSlot == NO_TEXTURE) return vec4(1);
#define MAP BINDLESS(map.textureSlot, map.samplerSlot)
#ifdef COMPUTE_SHADING
  mat2 derivatives = mat2(map.uvTransform) * UV_DERIVATIVES(ALL_ATTRIBUTES && map.uvSet == 1);
  if (!LAVAPIPE) return textureGrad(MAP, uvOf(map), derivatives[0], derivatives[1]);
  // Lavapipe's textureGrad mixes up the derivatives of neighbouring lanes. This is the level that it would take.
  vec2 size = textureSize(textures[nonuniformEXT(map.textureSlot)], 0);
  // The axes of the ellipse that a pixel covers, in texels.
  vec2 x = derivatives[0] * size, y = derivatives[1] * size;
  float major = 0.5 * (length(vec2(x.x + y.y, x.y - y.x)) + length(vec2(x.x - y.y, x.y + y.x)));
  float minor = abs(x.x * y.y - x.y * y.x) / max(major, 1e-20);
  return textureLod(MAP, uvOf(map), log2(max(minor, major / 4.0)));
#else
  return texture(MAP, uvOf(map));
#endif
}

vec4 baseColour() {
  return (ALL_ATTRIBUTES ? PRIMITIVE.colour * vertexColour : PRIMITIVE.colour) * sampleTexture(PRIMITIVE.colourMap);
}

// The primitives of a forward layer share one draw whatever their sides and mirroring, so faces are told apart here.
bool isFront() {
  return frontFacing != (FORWARD && primitiveAndMirror >= MIRRORED);
}

bool isDiscarded(float alpha) {
  return (MASKED && alpha < PRIMITIVE.alphaCutoff) || (FORWARD && !isFront() && PRIMITIVE.doubleSided == 0);
}
