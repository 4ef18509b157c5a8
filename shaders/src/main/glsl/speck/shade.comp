// Shades the triangles that the samples of one pixel hit, with the code that shades fragments. It
// works out what a rasteriser would have handed that code.
#define COMPUTED
#include "speck.glsl"
#include "shading.glsl"

layout(local_size_x = 256) in;
layout(constant_id = 12) const uint SAMPLES = 1;

// These read the fields of `Vertices.FORMAT`.
vec3 normalAt(uint word) {
  return vec3(unpackSnorm2x16(speck.vertices.at[word + 3]), unpackSnorm2x16(speck.vertices.at[word + 4]).x);
}

vec4 tangentAt(uint word) {
  return unpackSnorm4x8(speck.vertices.at[word + 5]);
}

vec2 uvAt(uint word, uint set) {
  return uintBitsToFloat(uvec2(speck.vertices.at[word + 6 + 2 * set], speck.vertices.at[word + 7 + 2 * set]));
}

vec4 colourAt(uint word) {
  return vec4(unpackUnorm2x16(speck.vertices.at[word + 10]), unpackUnorm2x16(speck.vertices.at[word + 11]));
}

vec3 weightsAt(vec2 point, vec4 a, vec4 b, vec4 c) {
  vec3 weights = areasAt(point, a.xy, b.xy, c.xy) * vec3(a.w, b.w, c.w);
  return weights / (weights.x + weights.y + weights.z);
}

void interpolate(uvec2 hit, vec2 point) {
  SpeckList list = speck.list.at[0];
  Drawn drawn = list.drawn.at[itemOf(hit)];
  uvec3 at = cornersOf(frame.scene.levels.at[list.levels.at[itemOf(hit)]], indexOf(hit));
  mat3 points = mat3(positionAt(at.x), positionAt(at.y), positionAt(at.z));
  mat4 toClip = toClipOf(drawn);
  vec4 a = project(toClip, points[0]);
  vec4 b = project(toClip, points[1]);
  vec4 c = project(toClip, points[2]);
  vec3 weights = weightsAt(point, a, b, c);
  mat2x3 steps = mat2x3(weightsAt(point + vec2(1, 0), a, b, c) - weights, weightsAt(point + vec2(0, 1), a, b, c) - weights);

  mat3x4 rows = mat3x4(drawn.x, drawn.y, drawn.z);
  markedPart = drawn.part;
  fragment = vec3(point, depthOf(hit));
  facesEye = areasAt(a.xy, a.xy, b.xy, c.xy).x < 0.0 != drawn.part >= MIRRORED;
  placeSteps = transpose(mat3(rows)) * points * steps;
  if (LIT) normal = turnedNormal(rows, drawn.part, mat3(normalAt(at.x), normalAt(at.y), normalAt(at.z)) * weights);
  if (MAPPED) tangent = turnedTangent(rows, drawn.part, mat3x4(tangentAt(at.x), tangentAt(at.y), tangentAt(at.z)) * weights);
  mat3x2 uvs = mat3x2(uvAt(at.x, 0), uvAt(at.y, 0), uvAt(at.z, 0));
  uv0 = uvs * weights;
  uv0Steps = uvs * steps;
  if (RICH) {
    uvs = mat3x2(uvAt(at.x, 1), uvAt(at.y, 1), uvAt(at.z, 1));
    uv1 = uvs * weights;
    uv1Steps = uvs * steps;
    vertexColour = mat3x4(colourAt(at.x), colourAt(at.y), colourAt(at.z)) * weights;
  }
}

void main() {
  uint pixel = gl_GlobalInvocationID.x;
  if (pixel >= speck.size.x * speck.size.y) return;
  uvec2 shadedHit = uvec2(0);
  uvec2 colour;
  for (uint i = 0; i < SAMPLES; i++) {
    uvec2 hit = speck.hits.at[pixel * SAMPLES + i];
    if (hit.y == 0) continue;
    if (shadedHit.y == 0 || hit.x != shadedHit.x || itemOf(hit) != itemOf(shadedHit)) {
      interpolate(hit, vec2(pixel % speck.size.x, pixel / speck.size.x) + sampleOffset(i, SAMPLES));
      vec4 light = shaded(baseColour());
      colour = uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba));
      shadedHit = hit;
    }
    speck.colours.at[pixel * SAMPLES + i] = colour;
  }
}
