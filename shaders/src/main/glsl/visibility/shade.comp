// Visibility buffer shading: shades each triangle of a pixel once, with the code that shades fragments, and
// resolves the samples.
#define COMPUTE_SHADING
#include "view.glsl"

PrimitiveEntry shadedPrimitive;
#define PRIMITIVE shadedPrimitive
uint shadedNode;
#define NODE shadedNode

#include "shading.glsl"
#include "barycentrics.glsl"
#include "per-pixel.glsl"
#include "hdr.glsl"
#include "last-seen.glsl"
#include "ssao.glsl"

layout(push_constant) uniform ShadeConstants {
  HdrPicture picture;
  // These two may be null.
  Uints occlusion;
  Uints lastSeen;
  uint lastSeenMask;
  uint thisFrame;
};

vec4 shade(uvec2 visible, vec2 point, OcclusionTaps taps) {
  uvec2 own = uvec2(unpackItem(visible), unpackTriangle(visible));
  uvec2 ids;
  Item item;
  FetchedTriangle triangle;
  // Scalarisation: on lavapipe, reading a subgroup's triangles in turn is far faster than reading lane by lane.
  do {
    ids = LAVAPIPE ? subgroupBroadcastFirst(own) : own;
    item = view.items.at[ids.x];
    triangle = fetchTriangle(item, ids.y);
    shadedPrimitive = frame.scene.primitives.at[item.primitiveAndMirror & ~MIRRORED];
  } while (ids != own);

  if (!IS_NULL(lastSeen)) {
    lastSeen.at[lastSeenSlot(item.node, item.primitiveAndMirror & ~MIRRORED, lastSeenMask)] = thisFrame;
  }
  shadedNode = item.node;
  interpolate(triangle, point);
  return shadeSurface(baseColour(), IS_NULL(occlusion) ? 1.0 : upsampleOcclusion(taps, dot(position, frame.forward)));
}

void main() {
  ivec2 pixel = threadPixel();
  if (isOutside(pixel, view.target.size)) return;
  uint samples = view.target.samples;
  uint first = firstSampleOf(pixel);
  uvec2 visible[4] = {visibilityAt(first), uvec2(0), uvec2(0), uvec2(0)};
  if (samples > 1) {
    for (uint i = 1; i < 4; i++) visible[i] = visibilityAt(first + i);
  }
  uint unshaded = 0;
  for (uint i = 0; i < 4; i++) unshaded |= uint(visible[i].y != 0) << i;

  vec4 sum = vec4(0);
  uvec2 colours[4] = {uvec2(0), uvec2(0), uvec2(0), uvec2(0)};
  if (unshaded != 0) {
    OcclusionTaps taps;
    if (!IS_NULL(occlusion)) taps = occlusionAround(occlusion, pixel);
    // Tested at the bottom: see the rule for loops in prelude.glsl.
    do {
      uvec2 next = (unshaded & 1) != 0 ? visible[0] : (unshaded & 2) != 0 ? visible[1]
          : (unshaded & 4) != 0 ? visible[2] : visible[3];
      // It is shaded at the centroid of its samples, which lies inside it.
      uint own = 0;
      vec3 offsets = vec3(0);
      for (uint i = 0; i < 4; i++) {
        if ((unshaded >> i & 1) != 0 && visible[i].x == next.x && ((visible[i].y ^ next.y) & view.target.idMask) == 0) {
          own |= 1 << i;
          offsets += vec3(sampleOffset(i, samples), 1);
        }
      }
      vec4 colour = shade(next, pixel + offsets.xy / offsets.z, taps);
      sum += colour * offsets.z;
      uvec2 halves = packColour(colour);
      for (uint i = 0; i < 4; i++) colours[i] = (own >> i & 1) != 0 ? halves : colours[i];
      unshaded &= ~own;
    } while (unshaded != 0);
  }
  picture.pixels.at[pixelIndex(pixel)] = packColour(sum / samples);
  if (!IS_NULL(picture.samples)) {
    for (uint i = 0; i < 4; i++) {
      if (i < samples) picture.samples.at[first + i] = colours[i];
    }
  }
}
