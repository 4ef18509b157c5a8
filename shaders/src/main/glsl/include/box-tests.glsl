// The tests that cull a bounding box: by the frustum, by the samples that it covers, and by a Hi-Z pyramid.
// Include view.glsl first.

// The pyramid's texels hold the farthest depth under them. Its first level has half of the picture's side.
const uint HI_Z_LEVELS = 6;

// A box is tested against no more than so many pixels or texels a side.
const int MAX_SPAN = 5;

// In pixels, for the snapping of corners and for rounding.
const float MARGIN = 1.0 / 64.0;

// In pixels, and the nearest depth.
struct ScreenBox {
  vec2 low;
  vec2 high;
  float depth;
};

// A batch's bounds, as the matrix that takes the cube from -1 to 1 to clip space.
mat4 clipBoxOf(mat4x3 world, BatchEntry batch) {
  return view.toClip * mat4(mat4x3(
      world[0] * batch.extent.x, world[1] * batch.extent.y, world[2] * batch.extent.z, world * vec4(batch.centre, 1)));
}

// In clip space, each of the six planes is a sum of two rows.
bool inFrustum(mat4 box) {
  mat4 rows = transpose(box);
  vec4 planes[] = {
    rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2], rows[2]
  };
  bool inside = true;
  for (int i = 0; i < 6; i++) inside = inside && dot(abs(planes[i].xyz), vec3(1)) + planes[i].w >= 0.0;
  return inside;
}

bool crossesNearPlane(mat4 box) {
  vec4 near = transpose(box)[3] - transpose(box)[2];
  return near.w <= dot(abs(near.xyz), vec3(1));
}

ScreenBox screenBoxOf(mat4 box) {
  vec3 low = vec3(1e9);
  vec3 high = vec3(-1e9);
  for (int i = 0; i < 8; i++) {
    vec4 corner = box * vec4(2 * (ivec3(i, i >> 1, i >> 2) & 1) - 1, 1);
    vec3 projected = corner.xyz * (1.0 / corner.w);
    low = min(low, projected);
    high = max(high, projected);
  }
  vec2 scale = 0.5 * view.target.size;
  // By rounding, a triangle can be nearer than its box.
  return ScreenBox((low.xy + 1.0) * scale - MARGIN, (high.xy + 1.0) * scale + MARGIN, high.z * 1.0001);
}

// Most of a far crowd falls between the samples, and one test of its box spares every triangle.
bool missesEverySample(ScreenBox box) {
  bool misses = true;
  for (uint i = 0; i < 4; i++) {
    vec2 offset = sampleOffset(i, view.target.samples);
    misses = misses && any(greaterThan(ceil(box.low - offset), box.high - offset));
  }
  return misses;
}

ivec2 nextTexel(ivec2 texel, ivec2 first, ivec2 last) {
  return texel.x < last.x ? texel + ivec2(1, 0) : ivec2(first.x, texel.y + 1);
}

// The far rows of a crowd lie just under the horizon, where each texel of the pyramid has some sky in it. So a
// small box is tested against the samples that it covers.
bool isOccludedBySamples(ScreenBox box) {
  bool occluded = true;
  for (uint i = 0; occluded && i < view.target.samples; i++) {
    vec2 offset = sampleOffset(i, view.target.samples);
    ivec2 first = roundToInt(max(ceil(box.low - offset), 0.0));
    ivec2 last = roundToInt(min(floor(box.high - offset), view.target.size - 1.0));
    for (ivec2 at = first; occluded && all(lessThanEqual(at, last)); at = nextTexel(at, first, last)) {
      occluded = depthAt(firstSampleOf(at) + i) > box.depth;
    }
  }
  return occluded;
}

bool isOccluded(ScreenBox box, Uints hiZ) {
  if (all(lessThan(box.high - box.low, vec2(MAX_SPAN)))) return isOccludedBySamples(box);
  ivec2 first = roundToInt(clamp(floor(box.low), vec2(0), view.target.size - 1.0)) >> 1;
  ivec2 last = roundToInt(clamp(floor(box.high), vec2(0), view.target.size - 1.0)) >> 1;
  uvec2 size = (view.target.size + 1) / 2;
  uint start = 0;
  for (uint level = 1; level < HI_Z_LEVELS && any(greaterThan(last - first, ivec2(MAX_SPAN))); level++) {
    start += size.x * size.y;
    size = (size + 1) / 2;
    first >>= 1;
    last >>= 1;
  }
  bool occluded = all(lessThanEqual(last - first, ivec2(2 * MAX_SPAN)));
  for (ivec2 at = first; occluded && at.y <= last.y; at = nextTexel(at, first, last)) {
    occluded = uintBitsToFloat(hiZ.at[start + at.y * size.x + at.x]) > box.depth;
  }
  return occluded;
}
