#include "workgroup.glsl"

// How many elements one thread of a scan or sort walks. Walking needs no shared memory, barrier or
// subgroup size, which software drivers are slow at, and stays far below their cap on iterations.
layout(constant_id = 0) const uint ELEMENTS_PER_THREAD = 64;
