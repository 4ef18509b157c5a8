#include "workgroup.glsl"

// How many elements one thread of a scan or sort loops over. A serial loop needs no shared memory or barriers,
// which are slow on software drivers, and this one stays far below their limit on iterations.
layout(constant_id = 0) const uint ELEMENTS_PER_THREAD = 64;
