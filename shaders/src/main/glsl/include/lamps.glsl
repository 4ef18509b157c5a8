// KHR_lights_punctual. A fragment visits only the lamps listed for its cell of the view. Include
// brdf.glsl first.

uint cellOf(vec3 place) {
  uvec3 grid = light.lamps.grid.xyz;
  vec3 slicing = light.lamps.slicing;
  float slice = log(1.0 + max(dot(place, frame.forward) - slicing.x, 0.0) * slicing.y) * slicing.z;
  uvec3 cell = min(uvec3(fragment.xy / frame.size * grid.xy, slice), grid - 1);
  return (cell.z * grid.y + cell.y) * grid.x + cell.x;
}

vec3 underLamps(Substance s, vec3 place, vec3 toEye) {
  uint cell = cellOf(place);
  uint everywhere = light.lamps.everywhere;
  uint first = light.lamps.cells.at[cell];
  uint count = everywhere + light.lamps.cells.at[cell + 1] - first;
  vec3 sum = vec3(0);
  for (uint i = 0; i < count; i++) {
    LampEntry lamp = light.lamps.lamps.at[i < everywhere ? i : light.lamps.cells.at[first + i - everywhere]];
    vec3 toLight = lamp.backwards;
    float share = 1.0;
    if (lamp.reach > 0.0) {
      vec3 apart = lamp.position - place;
      float squared = max(dot(apart, apart), 1e-6);
      float out2 = squared / (lamp.reach * lamp.reach);
      toLight = apart * inversesqrt(squared);
      float cone = clamp(dot(toLight, lamp.backwards) * lamp.cone.x + lamp.cone.y, 0.0, 1.0);
      share = cone * cone * max(1.0 - out2 * out2, 0.0) / squared;
    }
    if (share > 0.0) sum += lamp.colour * share * underLight(s, toEye, toLight);
  }
  return sum;
}
