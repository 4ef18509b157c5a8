// The compute rasteriser's first step. A thread takes a run of one item's triangles, draws the small ones, and
// lists the large ones. Neighbours take the same run of other items, and so read the same vertices.
#include "compute-rasterizer.glsl"

// The most samples in the box of a small triangle; and when room for large ones is getting short.
layout(constant_id = 9) const int SMALL = 128;
const int MEDIUM = 2048;

// In pixels. The edge functions of a triangle that is no wider fit an int.
const float MAX_SMALL_SIDE = 120.0;

// The last row whose jobs start at or before this one.
uint lodOfJob(uint job) {
  uint low = 0;
  for (uint high = frame.scene.lodCount; high - low > 1;) {
    uint middle = (low + high) / 2;
    if (jobs.at[middle].job <= job) low = middle;
    else high = middle;
  }
  return low;
}

// It steps exact edge functions over the box to find 32 samples' coverage at a time, and then draws those inside.
// So the lanes of a subgroup come to their memory accesses together.
void drawSmall(Triangle t, float area, ivec4 pixels, uint item, uint index, bool masked) {
  DepthPlane plane = depthPlaneOf(t, area);
  // In 256ths of a pixel, from the box's corner.
  ivec3 x = roundToInt((t.x - pixels.x) * 256.0);
  ivec3 y = roundToInt((t.y - pixels.y) * 256.0);
  int inward = area > 0.0 ? 1 : -1;
  ivec3 alongX = (y.yzx - y.zxy) * inward;
  ivec3 alongY = (x.zxy - x.yzx) * inward;
  ivec3 edges = (x.yzx * y.zxy - x.zxy * y.yzx) * inward - ivec3(not(ownsEdge(mat2x3(alongX, alongY))));
  ivec3 offsets[SAMPLES];
  for (uint i = 0; i < SAMPLES; i++) {
    ivec2 offset = ivec2(sampleOffset(i, SAMPLES) * 256.0);
    offsets[i] = alongX * offset.x + alongY * offset.y;
  }

  ivec2 size = pixels.zw - pixels.xy + 1;
  ivec3 toNextRow = (alongY - alongX * (size.x - 1)) * 256;
  float perColumn = 1.0 / size.x;
  int column = 0;
  for (int first = 0, count = size.x * size.y; first < count; first += 32 / int(SAMPLES)) {
    uint covered = 0;
    for (uint bit = 0, end = min(uint(count - first) * SAMPLES, 32); bit < end; bit += SAMPLES) {
      uint outside = 0;
      for (uint i = 0; i < SAMPLES; i++) {
        ivec3 at = edges + offsets[i];
        outside |= uint(at.x | at.y | at.z) >> 31 << i;
      }
      covered |= (outside ^ (1 << SAMPLES) - 1) << bit;
      bool wraps = ++column == size.x;
      edges += wraps ? toNextRow : alongX * 256;
      column = wraps ? 0 : column;
    }
    for (; covered != 0; covered &= covered - 1) {
      uint bit = findLSB(covered);
      int pixel = first + int(bit / SAMPLES);
      int row = roundToInt((pixel + 0.5) * perColumn - 0.5);
      drawSample(pixels.xy + ivec2(pixel - row * size.x, row), bit % SAMPLES, plane, item, index, masked, true, false);
    }
  }
}

// A GPU has many more subgroups to keep busy, so it cuts a wide triangle finer.
void listBands(Triangle t, ivec4 pixels, uint item, uint index, bool masked, bool crowded) {
  int shift = findMSB(LAVAPIPE ? OWNED_ROWS : crowded ? 64 : (pixels.z - pixels.x) * SAMPLES > 256 ? 4 : 16);
  uint count = (pixels.w >> shift) - (pixels.y >> shift) + 1;
  uint slot = atomicAdd(bandCount.at[0], count);
  for (int row = pixels.y; row <= pixels.w; slot++) {
    int last = min(row | (1 << shift) - 1, pixels.w);
    TriangleBand band = TriangleBand(item, index, row | last << 16);
    if (slot < maxBands) bands.at[slot] = band;
    for (uint i = slot < maxBands ? SAMPLES : 0; i < SAMPLES; i++) drawBand(t, band, masked, i, ivec2(0), ivec2(1), false);
    row = last + 1;
  }
}

// `culledSign` is the sign of the area of a culled face, or 0.
void drawTriangle(Triangle t, uint item, uint index, float culledSign, bool masked) {
  ivec4 pixels = pixelsOf(t);
  ivec2 size = pixels.zw - pixels.xy + 1;
  float area = areaOf(t);
  if (min(size.x, size.y) <= 0 || !(abs(area) > 0.0) || area * culledSign > 0.0) return;

  uint samples = size.x * size.y * SAMPLES;
  bool narrow = t.snapped && max(maxOf(t.x) - minOf(t.x), maxOf(t.y) - minOf(t.y)) < MAX_SMALL_SIDE;
  bool crowded = samples > SMALL && bandCount.at[0] > maxBands / 2;
  if (narrow && samples <= (crowded ? MEDIUM : SMALL)) drawSmall(t, area, pixels, item, index, masked);
  else listBands(t, pixels, item, index, masked, crowded);
}

void main() {
  uint job = threadIndex();
  if (job >= jobs.at[frame.scene.lodCount].job) return;
  uint row = lodOfJob(job);
  RowStart start = jobs.at[row];
  uint items = jobs.at[row + 1].entry - start.entry;
  uint run = (job - start.job) / items;
  uint item = sorted.at[start.entry + job - start.job - run * items].y;

  LodEntry lod = frame.scene.lods.at[row];
  mat4 toPixels = toPixelsOf(view.items.at[item].node);
  bool mirrored = view.items.at[item].primitiveAndMirror >= MIRRORED;
  float culledSign = SHADOW || lod.doubleSided != 0 ? 0.0 : mirrored ? -1.0 : 1.0;
  bool oneRun = LAVAPIPE && subgroupAllEqual(row) && subgroupAllEqual(run);
  uint index = run * view.trianglesPerJob;
  uint end = min(index + view.trianglesPerJob, lod.triangles);
  // Tested at the bottom: see the rule for loops in prelude.glsl.
  do {
    Triangle t;
    if (oneRun) {
      // Scalarisation: told that all lanes have one triangle, lavapipe reads each vertex once, not lane by lane.
      t = triangleOf(toPixels, frame.scene.lods.at[subgroupBroadcastFirst(row)], subgroupBroadcastFirst(index));
    } else {
      t = triangleOf(toPixels, lod, index);
    }
    drawTriangle(t, item, index, culledSign, MASKED && lod.masked != 0);
  } while (++index < end);
}
