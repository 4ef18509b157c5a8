// One workgroup turns the counts into starts by a prefix sum. For each row of the LOD table it writes the
// hardware's indirect draw, and where the compute rasteriser's jobs begin.
#include "culling.glsl"

shared uvec2 sums[gl_WorkGroupSize.x];

uint jobsPerItem(uint row) {
  return (frame.scene.lods.at[row].triangles + view.trianglesPerJob - 1) / view.trianglesPerJob;
}

void main() {
  uint thread = localIndex();
  uint rowsEach = (frame.scene.lodCount + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  uint firstRow = thread * rowsEach;
  uint endRow = min(firstRow + rowsEach, frame.scene.lodCount);

  uvec2 own = uvec2(0);
  for (uint row = firstRow; row < endRow; row++) {
    uint count = 0;
    for (uint i = row * stripes; i < (row + 1) * stripes; i++) count += counters.at[i];
    own += count * uvec2(jobsPerItem(row), 1);
  }
  sums[thread] = own;
  barrier();
  if (firstRow >= endRow) return;

  RowStart start = RowStart(0, 0);
  for (uint i = 0; i < thread; i++) start = RowStart(start.job + sums[i].x, start.entry + sums[i].y);
  for (uint row = firstRow; row < endRow; row++) {
    uint count = 0;
    for (uint i = row * stripes; i < (row + 1) * stripes; i++) {
      uint counted = counters.at[i];
      counters.at[i] = start.entry + count;
      count += counted;
    }
    jobs.at[row] = start;
    commands.at[row] = DrawCommand(frame.scene.lods.at[row].indexCount, count, 0, start.entry);
    if (count > 0) addTriangles(triangles, frame.scene.lods.at[row].triangles, count);
    start = RowStart(start.job + count * jobsPerItem(row), start.entry + count);
  }
  if (endRow == frame.scene.lodCount) {
    jobs.at[endRow] = start;
    writeDispatch(groups, start.job, minRows);
  }
}
