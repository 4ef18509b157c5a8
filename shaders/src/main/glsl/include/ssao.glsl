// Screen-space ambient occlusion (SSAO): what its steps share. Each array has an element for each pixel.
#include "screen.glsl"

// A pixel's occlusion before the blur, and its view depth.
ARRAY(Horizons, vec2);
ARRAY(Floats, float);

layout(push_constant) uniform SsaoConstants {
  Horizons raw;
  Floats blurred;
};
