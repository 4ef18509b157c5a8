// The compute rasteriser's first step. A thread takes a run of one instance's triangles, draws the small ones,
// and lists the large ones. Neighbours take the same run of other instances, and so read the same vertices.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#include "compute-rasterizer.glsl"
#include "hi-z.glsl"

// The most samples that one thread visits for a triangle; and when room for bands is getting short.
const int SMALL = 128;
const int MEDIUM = 1024;

// The last LOD whose jobs start at or before this one.
uint lodOfJob(Uints jobs, uint job) {
  uint low = 0;
  for (uint high = frame.scene.lodCount; high - low > 1;) {
    uint middle = (low + high) / 2;
    if (jobs.at[middle] <= job) low = middle;
    else high = middle;
  }
  return low;
}

// Says whether there was room for all of its bands.
bool listBands(Triangle t, uint item, uint index) {
  uint count = (t.high.y - t.low.y) / BAND_ROWS + 1;
  uint first = atomicAdd(raster.bands.at[0].x, count);
  uint end = min(first + count, raster.queue.at[0].maxBands);
  for (uint i = first; i < end; i++) raster.bands.at[i + 1] = uvec2(item | i - first << BAND_SHIFT, index);
  return end == first + count;
}

// `culledSign` is the sign of the area of a culled face, or 0.
void drawRun(uint row, uint first, uint item, mat4 toClip, float culledSign) {
  LodEntry lod = frame.scene.lods.at[row];
  uint index = first;
  // Tested at the bottom: see the rule for loops in prelude.glsl.
  do {
    Triangle t = triangleOf(toClip, lod, index);
    ivec2 size = t.high - t.low + 1;
    if (min(size.x, size.y) > 0 && t.area != 0.0 && t.area * culledSign <= 0.0) {
      uint samples = size.x * size.y * SAMPLES;
      bool small = samples <= SMALL || (samples <= MEDIUM && raster.bands.at[0].x > raster.queue.at[0].maxBands / 2);
      if (small || !listBands(t, item, index)) rasterise(t, ivec2(1), item, index);
    }
  } while (++index < min(first + TRIANGLES_PER_JOB, lod.triangles));
}

void main() {
  RasterQueue queue = raster.queue.at[0];
  uint job = threadIndex();
  if (job >= queue.jobs.at[frame.scene.lodCount]) return;
  uint row = lodOfJob(queue.jobs, job);
  job -= queue.jobs.at[row];
  DrawCommand command = queue.commands.at[row];
  uint item = command.firstInstance + job % command.instanceCount;
  uint first = job / command.instanceCount * TRIANGLES_PER_JOB;

  DrawInstance instance = queue.instances.at[item];
  mat4 toClip = toClipOf(instance);
  if (queue.hiZLevels > 0 && queue.occluderJobs.at[0] > 0) {
    MeshEntry box = frame.scene.meshes.at[frame.scene.instances.at[instance.node].mesh];
    bool occluded = isOccluded(queue.hiZ, queue.hiZLevels, toClip, box);
    uint skipped = subgroupAdd(occluded ? min(frame.scene.lods.at[row].triangles - first, TRIANGLES_PER_JOB) : 0);
    if (subgroupElect() && skipped > 0 && queue.countTriangles != 0) {
      atomicAdd(Words(queue.triangles).at[0], -uint64_t(skipped));
    }
    if (occluded) return;
  }

  bool bothSides = SHADOW || frame.scene.primitives.at[instance.primitive & ~MIRRORED].doubleSided != 0;
  float culledSign = bothSides ? 0.0 : instance.primitive >= MIRRORED ? -1.0 : 1.0;
  // Scalarisation: told that all lanes have one run, lavapipe reads each vertex once, not lane by lane.
  if (LAVAPIPE && subgroupAllEqual(row) && subgroupAllEqual(first)) {
    drawRun(subgroupBroadcastFirst(row), subgroupBroadcastFirst(first), item, toClip, culledSign);
  } else {
    drawRun(row, first, item, toClip, culledSign);
  }
}
