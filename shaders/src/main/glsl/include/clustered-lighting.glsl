// Clustered lighting for KHR_lights_punctual: a fragment visits only the lights that are listed for its cluster.
// Include brdf.glsl first.

uint clusterOf(vec3 point) {
  uvec3 grid = light.punctual.grid.xyz;
  vec3 depthSlicing = light.punctual.depthSlicing;
  float slice = log(1.0 + max(dot(point, frame.forward) - depthSlicing.x, 0.0) * depthSlicing.y) * depthSlicing.z;
  uvec3 cluster = min(uvec3(fragCoord.xy / frame.size * grid.xy, slice), grid - 1);
  return (cluster.z * grid.y + cluster.y) * grid.x + cluster.x;
}

vec3 clusteredLighting(PbrMaterial s, vec3 point, vec3 toEye) {
  uint cluster = clusterOf(point);
  uint directionalCount = light.punctual.directionalCount;
  uint first = light.punctual.clusters.at[cluster];
  uint count = directionalCount + light.punctual.clusters.at[cluster + 1] - first;
  vec3 sum = vec3(0);
  for (uint i = 0; i < count; i++) {
    LightEntry entry =
        light.punctual.lights.at[i < directionalCount ? i : light.punctual.clusters.at[first + i - directionalCount]];
    vec3 toLight = entry.toLight;
    float attenuation = 1.0;
    if (entry.range > 0.0) {
      vec3 offset = entry.position - point;
      float squared = max(dot(offset, offset), 1e-6);
      float rangeRatio2 = squared / (entry.range * entry.range);
      toLight = offset * inversesqrt(squared);
      float cone = clamp(dot(toLight, entry.toLight) * entry.spotScaleOffset.x + entry.spotScaleOffset.y, 0.0, 1.0);
      attenuation = cone * cone * max(1.0 - rangeRatio2 * rangeRatio2, 0.0) / squared;
    }
    if (attenuation > 0.0) sum += entry.colour * attenuation * evaluateBrdf(s, toEye, toLight);
  }
  return sum;
}
