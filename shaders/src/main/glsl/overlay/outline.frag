// A bold line around the selection, and a fine one between its nodes.
layout(set = 1, binding = 1) uniform utexture2D nodes;

layout(push_constant) uniform OutlineConstants {
  int width;
  int columns;
  int rows;
};

layout(location = 0) out vec4 result;

const vec3 ORANGE = vec3(1.0, 0.36, 0.03);

uint nodeAt(int x, int y) {
  return texelFetch(nodes, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), ivec2(columns, rows) - 1), 0).r;
}

// How many of four pixels around this one are selected.
float around(int x, int y) {
  return dot(vec4(min(uvec4(nodeAt(x, y), nodeAt(-y, x), nodeAt(-x, -y), nodeAt(y, -x)), 1u)), vec4(1));
}

void main() {
  uint here = nodeAt(0, 0);
  int diagonal = (width + 1) / 2;
  float alpha;
  if (here == 0) {
    // A single hit is the line's soft edge.
    alpha = min(0.6 * (around(width, 0) + around(diagonal, diagonal)), 1.0);
  } else {
    uvec2 next = uvec2(nodeAt(diagonal, 0), nodeAt(0, diagonal));
    alpha = (next.x != here && next.x != 0) || (next.y != here && next.y != 0) ? 0.7 : 0.0;
  }
  result = vec4(ORANGE, 1) * alpha;
}
