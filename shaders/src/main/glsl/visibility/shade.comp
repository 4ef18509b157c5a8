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

void fetch(uint itemIndex, uint triangle, vec2 point) {
  Item item = view.items.at[itemIndex];
  uint primitive = item.primitiveAndMirror & ~MIRRORED;
  if (!IS_NULL(lastSeen)) lastSeen.at[lastSeenSlot(item.node, primitive, lastSeenMask)] = thisFrame;
  shadedPrimitive = frame.scene.primitives.at[primitive];
  shadedNode = item.node;
  interpolate(item, triangle, point);
}

vec4 shade(uvec2 visible, vec2 point, OcclusionTaps taps) {
  uint item = unpackItem(visible), triangle = unpackTriangle(visible);
  // Scalarisation: told that all lanes have one triangle, lavapipe reads it and its material once.
  if (LAVAPIPE && subgroupAllEqual(item) && subgroupAllEqual(triangle)) {
    fetch(subgroupBroadcastFirst(item), subgroupBroadcastFirst(triangle), point);
  } else {
    fetch(item, triangle, point);
  }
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
