#include "frame.glsl"

layout(constant_id = 0) const bool TEXTURED = false;

layout(push_constant, scalar) uniform PlumeStep {
  mat4x3 world;
  float halfSize;
  // How much gravity's metres are stretched, along with the emitter.
  float scale;
  // The seconds since the last step.
  float ahead;
  uint textureSlot;
  uint samplerSlot;
};

layout(location = 0) FLOW vec2 corner;
layout(location = 1) flat FLOW vec4 colour;
