// The endless ground grid: lines at powers of ten, chosen by the size of a pixel on the ground, and the two axes
// in it.
#include "per-pixel.glsl"
#include "screen.glsl"
#include "view.glsl"
#include "hdr.glsl"

layout(push_constant) uniform GridConstants {
  HdrPicture picture;
  vec3 sceneOrigin;
  float lineWidth;
};

const vec3 LINE = vec3(0.60, 0.64, 0.72);
// The red, the green and the blue of the three axes.
const vec3 AXES[] = {vec3(0.80, 0.22, 0.10), vec3(0.10, 0.60, 0.30), vec3(0.12, 0.06, 0.90)};
const float FINEST_CELL_PIXELS = 5.0;

// Whatever lies on the ground hides the grid, rather than fighting with it.
const float BEHIND = 0.9999;

// How much of a pixel a line covers, from so many pixels away.
vec2 cover(vec2 pixels, float width) {
  return clamp(0.5 * width + 0.5 - pixels, 0.0, 1.0);
}

// Lines fade as they crowd, so none shimmers and none appears at once.
// The scene's origin lies on every line up to a kilometre apart, which so keep their precision.
float lines(vec2 ground, vec2 offset, vec2 pixel, float spacing) {
  ground += spacing > 2000.0 ? offset : vec2(0);
  vec2 cellPixels = spacing / pixel;
  vec2 covered = cover(abs(fract(ground / spacing + 0.5) - 0.5) * cellPixels, lineWidth);
  float room = min(cellPixels.x, cellPixels.y) / (FINEST_CELL_PIXELS * lineWidth);
  return max(covered.x, covered.y) * clamp(0.5 * log(room) / log(10.0), 0.0, 1.0);
}

// The grid's own space, in which it stands across Z. That is the world's Y, unless an orthographic view is level
// and sees no ground.
vec3 toGridSpace(vec3 v) {
  vec3 along = abs(frame.forward);
  return !isOrthographic() || along.y > 0.01 ? v.zxy : along.x > along.z ? v.yzx : v;
}

// A plane's depth is linear on the screen. This is its depth at a point in pixels, and its slopes there.
vec3 depthPlane(vec2 point) {
  // An upright grid is a backdrop, and cuts through nothing.
  if (toGridSpace(vec3(0, 1, 0)).z == 0.0) return vec3(1e-6, 0, 0);
  vec4 plane = vec4(0, 1, 0, frame.eye.y + sceneOrigin.y) * frame.fromClip;
  return vec3(dot(plane.xyw, vec3(point / frame.size * 2.0 - 1.0, 1)), plane.xy * 2.0 / frame.size) / -plane.z;
}

vec2 groundAt(vec2 point) {
  Ray ray = rayThrough(point);
  vec3 origin = toGridSpace(ray.origin + frame.eye), direction = toGridSpace(ray.direction);
  return origin.xy - direction.xy * ((origin.z + toGridSpace(sceneOrigin).z) / direction.z);
}

vec4 gridAt(vec2 point) {
  vec2 ground = groundAt(point), offset = toGridSpace(sceneOrigin).xy;
  vec2 dx = groundAt(point + vec2(1, 0)) - ground, dy = groundAt(point + vec2(0, 1)) - ground;
  vec2 pixel = sqrt(dx * dx + dy * dy);

  float finest = max(pixel.x, pixel.y) * FINEST_CELL_PIXELS * lineWidth;
  float spacing = pow(10.0, ceil(log(finest) / log(10.0)));
  float grid = max(lines(ground, offset, pixel, spacing), lines(ground, offset, pixel, spacing * 10.0));
  grid = max(grid, lines(ground, offset, pixel, spacing * 100.0));
  vec2 axes = 0.85 * cover(abs(ground + offset) / pixel, 1.5 * lineWidth);

  mat3 axisColours = transpose(mat3(toGridSpace(AXES[0]), toGridSpace(AXES[1]), toGridSpace(AXES[2])));
  vec4 colour = vec4(LINE, 1) * 0.3 * grid;
  colour = mix(colour, vec4(axisColours[1], 1), axes.x);
  colour = mix(colour, vec4(axisColours[0], 1), axes.y);
  return colour * smoothstep(0.01, 0.2, abs(toGridSpace(rayThrough(point).direction).z));
}

void main() {
  ivec2 pixel = threadPixel();
  if (isOutside(pixel, view.target.size)) return;
  vec3 plane = depthPlane(pixel + 0.5);
  if (!(plane.x > 0.0 && plane.x <= 1.0)) return;
  float depth = plane.x * BEHIND - max(abs(plane.y), abs(plane.z));
  uint first = firstSampleOf(pixel);
  uint unhidden = 0;
  for (uint i = 0; i < view.target.samples; i++) unhidden |= uint(max(depth, 0.0) >= depthAt(first + i)) << i;
  if (unhidden == 0) return;

  vec4 colour = gridAt(pixel + 0.5);
  if (!(colour.a > 0.0)) return;
  vec4 share = colour * bitCount(unhidden) / view.target.samples;
  picture.pixels.at[pixelIndex(pixel)] = packColour(over(share, unpackColour(picture.pixels.at[pixelIndex(pixel)])));
  for (; !IS_NULL(picture.samples) && unhidden != 0; unhidden &= unhidden - 1) {
    uint at = first + findLSB(unhidden);
    picture.samples.at[at] = packColour(over(colour, unpackColour(picture.samples.at[at])));
  }
}
