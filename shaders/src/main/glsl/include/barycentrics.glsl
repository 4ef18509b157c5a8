// Attribute interpolation for the visibility buffer: barycentrics and their analytic derivatives give what the
// hardware would hand to a fragment shader. They are homogeneous, and so hold for a triangle that the near plane
// cuts. Include view.glsl and material.glsl first.
#include "vertex-attributes.glsl"

// `point` is in pixels.
void interpolate(Item item, uint triangle, vec2 point) {
  LodEntry lod = frame.scene.lods.at[item.lod];
  uvec3 at = vertexOffsets(lod.firstIndex, lod.firstVertex, triangle);
  mat4x3 world = worldOf(item.node);
  mat3 corners = mat3(
      world * vec4(positionAt(at.x), 1), world * vec4(positionAt(at.y), 1), world * vec4(positionAt(at.z), 1));
  mat4x3 clip = transpose(view.toClip * mat3x4(vec4(corners[0], 1), vec4(corners[1], 1), vec4(corners[2], 1)));

  vec2 pixelSize = 2.0 / view.target.size;
  vec2 ndc = point * pixelSize - 1.0;
  vec3 x = clip[0] - ndc.x * clip[3];
  vec3 y = clip[1] - ndc.y * clip[3];
  vec3 areas = cross(x, y);
  float area = dot(areas, vec3(1));
  float scale = area == 0.0 ? 0.0 : 1.0 / area;
  // Rasterisers snap the corners, so the point can lie outside, and far so in a sliver's own terms.
  vec3 weights = max(areas * scale, 1e-9);
  weights /= dot(weights, vec3(1));
  mat2x3 slopes = mat2x3(cross(y, clip[3]) * (pixelSize.x * scale), cross(clip[3], x) * (pixelSize.y * scale));
  mat2x3 derivatives = slopes - outerProduct(weights, vec3(1) * slopes);

  primitiveAndMirror = item.primitiveAndMirror;
  fragCoord = point;
  frontFacing = lod.doubleSided == 0 || area < 0.0 != primitiveAndMirror >= MIRRORED;
  position = corners * weights;
  positionDerivatives = mat2x3(corners[1] - corners[0], corners[2] - corners[0])
      * mat2(derivatives[0].yz, derivatives[1].yz);
  interpolateAttributes(transpose(world), at, weights, derivatives);
}
