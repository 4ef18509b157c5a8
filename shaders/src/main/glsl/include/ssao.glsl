// What the steps of ambient occlusion share. Each array has an element for each pixel.
#include "screen.glsl"

// The share that is hidden in a pixel's own directions, and its distance along the view.
ARRAY(Horizons, vec2);
ARRAY(Floats, float);

layout(push_constant) uniform SsaoConstants {
  Horizons raw;
  Floats blurred;
};
