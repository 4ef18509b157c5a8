// Its blending does the work: it takes the share that alpha holds out of the colour.

layout(location = 0) out vec4 result;

void main() {
  result = vec4(0, 0, 0, 1);
}
