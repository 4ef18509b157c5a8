// The built-in environment: what is seen behind the scene, and the light that it gives.

const vec3 TO_SUN = normalize(vec3(0.55, 0.75, 0.22));
const vec3 SUNLIGHT = vec3(0.80, 0.72, 0.58);
const vec3 SKYLIGHT = vec3(0.44, 0.50, 0.62);
const vec3 GROUNDLIGHT = vec3(0.24, 0.22, 0.21);

const vec3 ZENITH = vec3(0.10, 0.24, 0.56);
const vec3 HORIZON = vec3(0.52, 0.62, 0.74);
const vec3 NADIR = vec3(0.030, 0.038, 0.055);

vec3 sky(vec3 direction) {
  bool above = direction.y > 0.0;
  float haze = 1.0 / (1.0 + abs(direction.y) * (above ? 2.5 : 9.0));
  return mix(above ? ZENITH : NADIR, HORIZON, haze * haze);
}

// The light that a white matt surface gives back.
vec3 daylight(vec3 normal) {
  return mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5) + SUNLIGHT * max(dot(normal, TO_SUN), 0.0);
}
