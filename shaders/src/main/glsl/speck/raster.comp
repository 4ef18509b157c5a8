// One thread takes a run of one speck's triangles. It draws the small ones, and lists the large ones.
// Neighbours take the same run of other instances, and so read the same vertices.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#include "raster.glsl"
#include "pyramid.glsl"

// The most samples that one thread visits for a triangle; and when room for bands is getting short.
const int SMALL = 128;
const int MIDDLING = 1024;

// The last level whose jobs start at or before this one.
uint levelOfJob(Uints jobs, uint job) {
  uint low = 0;
  for (uint high = frame.scene.levelCount; high - low > 1;) {
    uint middle = (low + high) / 2;
    if (jobs.at[middle] <= job) low = middle;
    else high = middle;
  }
  return low;
}

// Says whether there was room for all of its bands.
bool listBands(Triangle t, uint item, uint index) {
  uint count = (t.high.y - t.low.y) / BAND_ROWS + 1;
  uint first = atomicAdd(speck.bands.at[0].x, count);
  uint end = min(first + count, speck.list.at[0].bandRoom);
  for (uint i = first; i < end; i++) speck.bands.at[i + 1] = uvec2(item | i - first << BAND_SHIFT, index);
  return end == first + count;
}

// `backwards` is the sign of the area of a face that is not drawn, or 0.
void drawRun(uint row, uint first, uint item, mat4 toClip, float backwards) {
  LevelEntry level = frame.scene.levels.at[row];
  uint index = first;
  // Tested at the bottom: see the rule for loops in prelude.glsl.
  do {
    Triangle t = triangleOf(toClip, level, index);
    ivec2 size = t.high - t.low + 1;
    if (min(size.x, size.y) > 0 && t.area != 0.0 && t.area * backwards <= 0.0) {
      uint samples = size.x * size.y * SAMPLES;
      bool small = samples <= SMALL || (samples <= MIDDLING && speck.bands.at[0].x > speck.list.at[0].bandRoom / 2);
      if (small || !listBands(t, item, index)) rasterise(t, ivec2(1), item, index);
    }
  } while (++index < min(first + SPECK_RUN, level.triangles));
}

void main() {
  SpeckList list = speck.list.at[0];
  uint job = threadIndex();
  if (job >= list.jobs.at[frame.scene.levelCount]) return;
  uint row = levelOfJob(list.jobs, job);
  job -= list.jobs.at[row];
  DrawCommand command = list.commands.at[row];
  uint item = command.firstInstance + job % command.instanceCount;
  uint first = job / command.instanceCount * SPECK_RUN;

  Drawn drawn = list.drawn.at[item];
  mat4 toClip = toClipOf(drawn);
  if (list.pyramidLevels > 0 && list.nearJobs.at[0] > 0) {
    MeshEntry box = frame.scene.meshes.at[frame.scene.instances.at[drawn.node].mesh];
    bool hidden = isHidden(list.pyramid, list.pyramidLevels, toClip, box);
    uint spared = subgroupAdd(hidden ? min(frame.scene.levels.at[row].triangles - first, SPECK_RUN) : 0);
    if (subgroupElect() && spared > 0 && list.countTriangles != 0) atomicAdd(Words(list.triangles).at[0], -uint64_t(spared));
    if (hidden) return;
  }

  bool bothSides = SHADOW || frame.scene.parts.at[drawn.part & ~MIRRORED].doubleSided != 0;
  float backwards = bothSides ? 0.0 : drawn.part >= MIRRORED ? -1.0 : 1.0;
  // Told that all lanes have one run, lavapipe reads each vertex once, not lane by lane.
  if (LAVAPIPE && subgroupAllEqual(row) && subgroupAllEqual(first)) {
    drawRun(subgroupBroadcastFirst(row), subgroupBroadcastFirst(first), item, toClip, backwards);
  } else {
    drawRun(row, first, item, toClip, backwards);
  }
}
