// What the steps of SSAO share. Each reads what the one before it wrote.
#include "per-pixel.glsl"
#include "screen.glsl"
#include "ssao.glsl"

layout(push_constant) uniform SsaoConstants {
  Uints from;
  Uints to;
};
