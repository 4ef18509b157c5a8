// Rectangular area lights, which shine alike from all over one side. Include lighting.glsl first.

bool isAreaLight(LightEntry entry) {
  return entry.halfSize.x > 0.0;
}

float areaOf(LightEntry entry) {
  return 4.0 * entry.halfSize.x * entry.halfSize.y;
}

// The directions of its width and its height.
mat2x3 axesOf(LightEntry entry) {
  return mat2x3(entry.across, cross(entry.toLight, entry.across));
}

// One edge's term in Lambert's formula, between corners on the unit sphere. The angle over its sine is a fit, which
// stays exact for the short edges of a distant light.
vec3 edgeIntegral(vec3 from, vec3 to) {
  float cosine = dot(from, to);
  float x = 1.0 - abs(cosine);
  float acute = 1.0 + x * (0.3450 + x * (0.0560 + x * 0.1698));
  return cross(from, to - from) * (cosine > 0.0 ? acute : PI * inversesqrt(max(x * (2.0 - x), 1e-7)) - acute);
}

// The light at a surface as one directional light: its share of the intensity, and its direction. `formFactor` is
// how much of the hemisphere it fills.
float areaAttenuation(LightEntry entry, vec3 point, vec3 normal, out vec3 toLight, out float formFactor) {
  vec3 offset = entry.position - point;
  vec3 x = axesOf(entry)[0] * entry.halfSize.x, y = axesOf(entry)[1] * entry.halfSize.y;
  vec3 a = normalize(offset - x - y), b = normalize(offset + x - y);
  vec3 c = normalize(offset + x + y), d = normalize(offset - x + y);
  vec3 vector = 0.5 * (edgeIntegral(a, b) + edgeIntegral(b, c) + edgeIntegral(c, d) + edgeIntegral(d, a));
  formFactor = length(vector) / PI;
  // What lies under the surface's horizon must not count against it. It is cut off as a sphere's would be.
  float height = dot(vector, normal);
  vector += normal * (max((PI * formFactor * formFactor + height) / (formFactor + 1.0), height) - height);
  float size = max(length(vector), 1e-20);
  toLight = vector / size;
  return size * rangeWindow(entry, offset) / areaOf(entry);
}
