// Clustered lighting for KHR_lights_punctual: a fragment visits only the lights that are listed for its cluster.
// Include brdf.glsl first.

uint clusterOf(vec3 point) {
  uvec3 grid = light.punctual.grid.xyz;
  vec3 depthSlicing = light.punctual.depthSlicing;
  float slice = log(1.0 + max(dot(point, frame.forward) - depthSlicing.x, 0.0) * depthSlicing.y) * depthSlicing.z;
  uvec3 cluster = min(uvec3(fragCoord / frame.size * grid.xy, slice), grid - 1);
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
    vec3 toLight;
    float attenuation = attenuationOf(entry, point, toLight);
    if (attenuation > 0.0) sum += entry.colour * attenuation * evaluateBrdf(s, toEye, toLight);
  }
  return sum;
}
