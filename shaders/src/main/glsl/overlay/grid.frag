// Lines at powers of ten, chosen by the size of a pixel on the ground, and the two axes in it.
#include "grid.glsl"

layout(location = 0) out vec4 result;

const vec3 LINE = vec3(0.60, 0.64, 0.72);
const vec3 AXES[] = {vec3(0.80, 0.10, 0.12), vec3(0.22, 0.60, 0.06), vec3(0.10, 0.30, 0.90)};
const float FINEST_CELL_PIXELS = 5.0;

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

void main() {
  Ray ray = rayThrough(gl_FragCoord.xy);
  vec3 origin = ray.origin + frame.eye;
  int axis = gridAxis(), u = (axis + 1) % 3, v = (axis + 2) % 3;
  vec3 met = origin - ray.direction * ((origin[axis] + sceneOrigin[axis]) / ray.direction[axis]);
  vec2 ground = vec2(met[u], met[v]), offset = vec2(sceneOrigin[u], sceneOrigin[v]);
  vec2 dx = dFdx(ground), dy = dFdy(ground);
  vec2 pixel = sqrt(dx * dx + dy * dy);

  float finest = max(pixel.x, pixel.y) * FINEST_CELL_PIXELS * lineWidth;
  float spacing = pow(10.0, ceil(log(finest) / log(10.0)));
  float grid = max(lines(ground, offset, pixel, spacing), lines(ground, offset, pixel, spacing * 10.0));
  grid = max(grid, lines(ground, offset, pixel, spacing * 100.0));
  vec2 axes = 0.85 * cover(abs(ground + offset) / pixel, 1.5 * lineWidth);

  vec4 colour = vec4(LINE, 1) * 0.3 * grid;
  colour = mix(colour, vec4(AXES[v], 1), axes.x);
  colour = mix(colour, vec4(AXES[u], 1), axes.y);
  colour *= smoothstep(0.01, 0.2, abs(ray.direction[axis]));
  result = colour.a > 0.0 ? colour : vec4(0);
}
