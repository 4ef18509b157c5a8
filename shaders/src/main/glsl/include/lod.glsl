// LOD selection by screen-space error. Include view.glsl first.

// A primitive that spans more than this share of the picture, and so many pixels, is allowed less error. There
// are few of those, and among them is the terrain, which must not rise through the road that lies on it.
const float WIDE = 0.125;
const float WIDE_PIXELS = 32.0;
const float MAX_STRICTNESS = 16.0;

// At a primitive's nearest point, in pixels: the size of one unit of error in its geometry, and its width.
vec2 screenSize(mat4x3 world, BatchEntry batch) {
  mat4 rows = transpose(view.toClip);
  vec4 centre = vec4(world * vec4(batch.centre, 1), 1);
  // The largest row sum bounds the largest eigenvalue (Gershgorin), so `stretch` holds under shear too.
  mat3 products = transpose(mat3(world)) * mat3(world);
  vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
  float stretch = sqrt(max(sums.x, max(sums.y, sums.z)));
  vec3 extent = abs(world[0]) * batch.extent.x + abs(world[1]) * batch.extent.y + abs(world[2]) * batch.extent.z;
  float radius = min(length(extent), stretch * length(batch.extent));

  float height = view.target.size.y;
  float nearest = dot(rows[3], centre) - dot(abs(rows[3].xyz), extent);
  float pixels = 0.5 * height * length(rows[1].xyz) / max(nearest, 1e-20);
  float strictness = clamp(2.0 * radius * pixels / max(WIDE * height, WIDE_PIXELS), 1.0, MAX_STRICTNESS);
  return vec2(strictness * stretch * pixels, min(2.0 * radius * pixels, 1e30));
}

// The row of the coarsest LOD whose error is under `maxError` pixels.
uint selectLod(BatchEntry batch, float pixelsPerUnit, float maxError) {
  uint lod = batch.firstLod;
  while (lod + 1 < batch.firstLod + batch.lodCount && frame.scene.lods.at[lod + 1].error * pixelsPerUnit < maxError) {
    lod++;
  }
  return lod;
}
