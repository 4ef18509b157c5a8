// Conversions between the camera's pixels and camera-relative space.
#include "frame.glsl"

uint pixelIndex(ivec2 pixel) {
  return pixel.y * roundToInt(frame.size.x) + pixel.x;
}

struct Ray {
  vec3 origin;
  vec3 direction;
};

// From the near plane through a pixel. The far plane may be at infinity, where w is 0.
Ray rayThrough(vec2 pixel) {
  vec2 ndc = pixel / frame.size * 2.0 - 1.0;
  vec4 near = frame.fromClip * vec4(ndc, 1, 1);
  vec4 far = frame.fromClip * vec4(ndc, 0, 1);
  vec3 origin = near.xyz / near.w;
  return Ray(origin, normalize(far.xyz - origin * far.w));
}

// The camera-relative position of a pixel at this depth.
vec3 positionFromDepth(vec2 pixel, float depth) {
  vec4 world = frame.fromClip * vec4(pixel * (2.0 / frame.size) - 1.0, depth, 1);
  return world.xyz / world.w;
}

bool isOrthographic() {
  return frame.toClip[3][3] != 0.0;
}
