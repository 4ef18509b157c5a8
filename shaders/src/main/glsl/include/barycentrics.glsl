// Attribute interpolation for the visibility buffer: barycentrics and their analytic derivatives give what the
// hardware would hand to a fragment shader. They are homogeneous, and so hold for a triangle that the near plane
// cuts. Include view.glsl and material.glsl first.
#include "vertex-attributes.glsl"

// All that is read of a triangle. What a shader variant does not use costs nothing.
struct FetchedTriangle {
  mat4x3 world;
  mat3 positions;
  Corners corners;
  uint primitiveAndMirror;
  uint doubleSided;
};

FetchedTriangle fetchTriangle(Item item, uint triangle) {
  LodEntry lod = frame.scene.lods.at[item.lod];
  uvec3 at = vertexOffsets(lod.firstIndex, lod.firstVertex, triangle);
  return FetchedTriangle(worldOf(item.node), mat3(positionAt(at.x), positionAt(at.y), positionAt(at.z)),
      cornersAt(at), item.primitiveAndMirror, lod.doubleSided);
}

// `point` is in pixels.
void interpolate(FetchedTriangle t, vec2 point) {
  mat3 corners = mat3(
      t.world * vec4(t.positions[0], 1), t.world * vec4(t.positions[1], 1), t.world * vec4(t.positions[2], 1));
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

  primitiveAndMirror = t.primitiveAndMirror;
  fragCoord = point;
  frontFacing = t.doubleSided == 0 || area < 0.0 != primitiveAndMirror >= MIRRORED;
  position = corners * weights;
  positionDerivatives = mat2x3(corners[1] - corners[0], corners[2] - corners[0])
      * mat2(derivatives[0].yz, derivatives[1].yz);
  interpolateAttributes(transpose(t.world), t.corners, weights, derivatives);
}
