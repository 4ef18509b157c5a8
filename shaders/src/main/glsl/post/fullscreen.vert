#include "screen.glsl"

void main() {
  gl_Position = vec4(screenCorner(gl_VertexIndex), 0, 1);
}
