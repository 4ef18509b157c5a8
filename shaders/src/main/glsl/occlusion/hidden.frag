// The horizons averaged over 4 x 4 pixels of one surface, as alpha.

layout(set = 1, binding = 1) uniform texture2D horizons;

layout(push_constant) uniform HiddenStep {
  float strength;
};

layout(location = 0) out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(horizons, 0) - 1;
  float depth = texelFetch(horizons, pixel, 0).y;
  vec2 sum = vec2(0, 1e-6);
  if (depth != 0.0) {
    for (int i = 0; i < 16; i++) {
      vec2 other = texelFetch(horizons, clamp(pixel + ivec2(i % 4, i / 4) - 2, ivec2(0), last), 0).xy;
      sum += vec2(other.x, 1) * clamp(2.0 - 60.0 * abs(other.y / depth - 1.0), 0.0, 1.0);
    }
  }
  result = vec4(0, 0, 0, 1.0 - pow(max(1.0 - sum.x / sum.y, 1e-6), strength));
}
