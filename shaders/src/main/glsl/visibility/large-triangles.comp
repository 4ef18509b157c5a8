// The compute rasteriser's second step: a subgroup draws each band of each large triangle.
#include "compute-rasterizer.glsl"

layout(constant_id = 9) const uint LANES = 32;
// An atomic costs a CPU more than all else here. So each workgroup, and with it one core, owns a share of the
// picture's rows, and walks the whole list for the bands that lie in them.
layout(constant_id = 10) const bool OWNS_ROWS = false;

// The pixels that a subgroup takes at once.
const int ROWS = LANES / SAMPLES >= 32 ? 4 : LANES / SAMPLES >= 8 ? 2 : 1;
const int COLUMNS = int(LANES / SAMPLES) / ROWS;

void draw(TriangleBand band) {
  Item item = view.items.at[band.item];
  LodEntry lod = frame.scene.lods.at[item.lod];
  Triangle t = triangleOf(toPixelsOf(item.node), lod, band.triangle);
  uint lane = localIndex() % LANES;
  int pixel = int(lane / SAMPLES);
  drawBand(t, band, MASKED && lod.masked != 0, lane % SAMPLES, ivec2(pixel % COLUMNS, pixel / COLUMNS),
      ivec2(COLUMNS, ROWS), OWNS_ROWS);
}

void main() {
  uint count = min(bandCount.at[0], maxBands);
  if (!OWNS_ROWS) {
    if (threadIndex() / LANES < count) draw(bands.at[threadIndex() / LANES]);
  } else if (localIndex() < LANES && count > 0) {
    uint index = 0;
    // Tested at the bottom: see the rule for loops in prelude.glsl.
    do {
      TriangleBand band = bands.at[subgroupBroadcastFirst(index)];
      if ((band.rows & 0xffff) / OWNED_ROWS % gl_NumWorkGroups.x == gl_WorkGroupID.x) draw(band);
    } while (++index < count);
  }
}
