// Sizes an indirect dispatch by the length of a list.
#include "dispatch.glsl"

layout(push_constant) uniform DispatchConstants {
  Uints count;
  Uints groups;
  uint maxCount;
  uint threadsEach;
  uint minRows;
};

void main() {
  if (threadIndex() == 0) writeDispatch(groups, min(count.at[0], maxCount) * threadsEach, minRows);
}
