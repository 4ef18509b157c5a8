// SSAO's second blended draw. The blend state multiplies the colour by one minus the alpha that is there.

layout(location = 0) out vec4 result;

void main() {
  result = vec4(0, 0, 0, 1);
}
