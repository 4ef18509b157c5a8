#include "frame.glsl"

layout(constant_id = 0) const bool TEXTURED = false;

layout(push_constant, scalar) uniform EmitterConstants {
  mat4x3 world;
  float halfSize;
  // How much gravity's metres are stretched, along with the emitter.
  float scale;
  // The seconds since the last step.
  float sinceStep;
  uint textureSlot;
  uint samplerSlot;
};

layout(location = 0) IN_OUT vec2 corner;
layout(location = 1) flat IN_OUT vec4 colour;
