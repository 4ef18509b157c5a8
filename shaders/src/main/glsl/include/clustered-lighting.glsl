// KHR_lights_punctual. A fragment visits only the lamps listed for its cell of the view. Include
// brdf.glsl first.

uint clusterOf(vec3 point) {
  uvec3 grid = light.lights.grid.xyz;
  vec3 depthSlicing = light.lights.depthSlicing;
  float slice = log(1.0 + max(dot(point, frame.forward) - depthSlicing.x, 0.0) * depthSlicing.y) * depthSlicing.z;
  uvec3 cluster = min(uvec3(fragCoord.xy / frame.size * grid.xy, slice), grid - 1);
  return (cluster.z * grid.y + cluster.y) * grid.x + cluster.x;
}

vec3 clusteredLighting(PbrMaterial s, vec3 point, vec3 toEye) {
  uint cluster = clusterOf(point);
  uint directionalCount = light.lights.directionalCount;
  uint first = light.lights.clusters.at[cluster];
  uint count = directionalCount + light.lights.clusters.at[cluster + 1] - first;
  vec3 sum = vec3(0);
  for (uint i = 0; i < count; i++) {
    LightEntry punctual = light.lights.lights.at[i < directionalCount ? i : light.lights.clusters.at[first + i - directionalCount]];
    vec3 toLight = punctual.toLight;
    float attenuation = 1.0;
    if (punctual.range > 0.0) {
      vec3 offset = punctual.position - point;
      float squared = max(dot(offset, offset), 1e-6);
      float rangeRatio2 = squared / (punctual.range * punctual.range);
      toLight = offset * inversesqrt(squared);
      float cone = clamp(dot(toLight, punctual.toLight) * punctual.spotScaleOffset.x + punctual.spotScaleOffset.y, 0.0, 1.0);
      attenuation = cone * cone * max(1.0 - rangeRatio2 * rangeRatio2, 0.0) / squared;
    }
    if (attenuation > 0.0) sum += punctual.colour * attenuation * evaluateBrdf(s, toEye, toLight);
  }
  return sum;
}
