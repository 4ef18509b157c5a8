// Casts plain rays, with which the baker finds out what lies between two points and how large a room is.
#include "traced-scene.glsl"

// The direction is as long as the ray.
struct Segment {
  vec3 origin;
  vec3 direction;
};

ARRAY(Segments, Segment);
ARRAY(SegmentHits, vec4);

layout(push_constant) uniform CastConstants {
  TracedScenes scenes;
  Segments segments;
  // The normal of the front of what is hit, and the share of the segment before it, which is 1 if nothing is.
  SegmentHits hits;
  uint first;
  uint count;
};

#include "traversal.glsl"

void main() {
  uint thread = first + gl_GlobalInvocationID.x;
  if (thread >= count) return;
  Segment segment = segments.at[thread];
  Hit hit = nearestHit(Ray(segment.origin, segment.direction), 1.0, BOUNCE_RAY, thread);
  vec3 face = vec3(0);
  if (hit.node != NO_HIT) {
    face = faceNormal(placedCorners(frame.scene.instances.at[hit.node].world, cornersOf(hit.primitive, hit.triangle)));
    face /= max(length(face), 1e-30) * (dot(face, segment.direction) < 0.0 == hit.front ? 1.0 : -1.0);
  }
  hits.at[thread] = vec4(face, hit.distance);
}
