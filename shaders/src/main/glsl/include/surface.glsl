// What the surface shaders share. A variant pays only for what it switches on.
#include "frame.glsl"

layout(constant_id = 0) const bool LIT = true;
layout(constant_id = 1) const bool MASKED = false;
layout(constant_id = 2) const bool BLENDED = false;
// The geometry has vertex colours or a second UV set, or lacks normals.
layout(constant_id = 3) const bool RICH = false;
layout(constant_id = 4) const bool POINTS = false;
// The driver shades one primitive at a time, in one subgroup.
layout(constant_id = 5) const bool LAVAPIPE = false;
// The material has maps other than its base colour's.
layout(constant_id = 6) const bool MAPPED = false;

// FLOW is `out` in the vertex shader and `in` after it.
layout(location = 0) FLOW vec3 normal;
layout(location = 1) FLOW vec2 uv0;
layout(location = 2) flat FLOW uint markedPart;
layout(location = 3) flat FLOW uint node;
layout(location = 4) FLOW vec2 uv1;
layout(location = 5) FLOW vec4 vertexColour;
layout(location = 6) FLOW vec3 position;
layout(location = 7) FLOW vec4 tangent;
