// A job is the work of one thread of the compute rasteriser: a run of one item's triangles.
const uint TRIANGLES_PER_JOB = 16;

// Where the jobs and the sorted items of a row of the LOD table start. One more follows the last row.
struct RowStart {
  uint job;
  uint entry;
};

ARRAY(RowJobs, RowStart);
