// Attribute interpolation for the visibility buffer: barycentrics and their analytic derivatives give what the
// hardware would hand to a fragment shader. Include visibility-buffer.glsl and material.glsl first.
#define VERTICES raster.vertices
#include "vertex-attributes.glsl"

vec3 barycentrics(vec2 point, vec4 a, vec4 b, vec4 c) {
  vec3 weights = edgeFunctions(point, a.xy, b.xy, c.xy) * vec3(a.w, b.w, c.w);
  return weights / (weights.x + weights.y + weights.z);
}

void interpolate(uint item, uint index, vec2 point, float depth) {
  RasterQueue queue = raster.queue.at[0];
  DrawInstance instance = queue.instances.at[item];
  uvec3 at = vertexOffsets(frame.scene.lods.at[queue.lods.at[item]], index);
  mat3 points = mat3(positionAt(at.x), positionAt(at.y), positionAt(at.z));
  mat4 toClip = toClipOf(instance);
  vec4 a = project(toClip, points[0]);
  vec4 b = project(toClip, points[1]);
  vec4 c = project(toClip, points[2]);
  vec3 weights = barycentrics(point, a, b, c);
  mat2x3 derivatives =
      mat2x3(barycentrics(point + vec2(1, 0), a, b, c) - weights, barycentrics(point + vec2(0, 1), a, b, c) - weights);

  mat3x4 rows = mat3x4(instance.x, instance.y, instance.z);
  primitiveAndMirror = instance.primitive;
  fragCoord = vec3(point, depth);
  frontFacing = edgeFunctions(a.xy, a.xy, b.xy, c.xy).x < 0.0 != instance.primitive >= MIRRORED;
  positionDerivatives = transpose(mat3(rows)) * points * derivatives;
  interpolateAttributes(rows, at, weights, derivatives);
}
