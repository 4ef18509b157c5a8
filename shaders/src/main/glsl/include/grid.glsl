#include "screen.glsl"

layout(push_constant) uniform GridConstants {
  vec3 sceneOrigin;
  float lineWidth;
};

// The axis that the grid stands across: Y, unless an orthographic view is level and sees no ground.
int gridAxis() {
  bool orthographic = frame.toClip[3][3] != 0.0;
  vec3 along = abs(frame.forward);
  return !orthographic || along.y > 0.01 ? 1 : along.x > along.z ? 0 : 2;
}
