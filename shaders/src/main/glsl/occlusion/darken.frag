// Its blending does the work: it takes the share that alpha holds out of the colour, and leaves this alpha.

layout(push_constant) uniform DarkenStep {
  float alpha;
};

layout(location = 0) out vec4 result;

void main() {
  result = vec4(0, 0, 0, alpha);
}
