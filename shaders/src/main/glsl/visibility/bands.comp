// The compute rasteriser's large triangles: several threads draw each band.
#include "compute-rasterizer.glsl"

layout(constant_id = 10) const uint LANES = 32;

const int COLUMNS = 8;

void main() {
  RasterQueue queue = raster.queue.at[0];
  uint index = threadIndex() / LANES;
  if (index >= min(raster.bands.at[0].x, queue.maxBands)) return;
  uvec2 band = raster.bands.at[index + 1];
  uint item = band.x & (1 << BAND_SHIFT) - 1;
  Triangle t = triangleOf(toClipOf(queue.instances.at[item]), frame.scene.lods.at[queue.lods.at[item]], band.y);

  t.low.y += int(band.x >> BAND_SHIFT) * BAND_ROWS;
  t.high.y = min(t.high.y, t.low.y + BAND_ROWS - 1);
  int lane = int(threadIndex() % LANES);
  t.low += ivec2(lane % COLUMNS, lane / COLUMNS);
  rasterise(t, ivec2(COLUMNS, LANES / COLUMNS), item, band.y);
}
