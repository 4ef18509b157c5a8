// A job is the work of one thread of the compute rasteriser: a run of `view.trianglesPerJob` of one item's triangles.

// Where the jobs and the sorted items of a row of the LOD table start. One more follows the last row.
struct RowStart {
  uint job;
  uint entry;
};

ARRAY(RowJobs, RowStart);
