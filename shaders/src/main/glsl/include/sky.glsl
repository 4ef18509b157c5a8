// The built-in environment: what is seen behind the scene, and the light that it gives.

const vec3 TO_SUN = normalize(vec3(0.24, 0.74, 0.60));
const vec3 SUNLIGHT = vec3(0.98, 0.87, 0.66);
const vec3 SKYLIGHT = vec3(0.48, 0.55, 0.68);
const vec3 GROUNDLIGHT = vec3(0.34, 0.31, 0.28);

const vec3 ZENITH = vec3(0.10, 0.24, 0.56);
const vec3 HORIZON = vec3(0.52, 0.62, 0.74);
const vec3 NADIR = vec3(0.026, 0.038, 0.066);

vec3 sky(vec3 direction) {
  bool above = direction.y > 0.0;
  float haze = 1.0 / (1.0 + abs(direction.y) * (above ? 2.5 : 9.0));
  return mix(above ? ZENITH : NADIR, HORIZON, haze * haze);
}

// The light that a white matt surface gives back.
vec3 daylight(vec3 normal) {
  return mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5) + SUNLIGHT * max(dot(normal, TO_SUN), 0.0);
}
