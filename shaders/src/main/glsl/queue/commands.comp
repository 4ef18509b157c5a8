// Writes draw k for the items whose key is k. The keys are in order.
#include "queue.glsl"

layout(push_constant) uniform CommandsStep {
  Uints itemCount;
  Uints keys;
  Uints levels;
  Uints jobs;
  DrawCommands commands;
  Uints triangles;
  uint commandCount;
  uint firstSpeckKey;
  uint countTriangles;
};

uint firstAtLeast(uint key) {
  uint low = 0;
  uint high = itemCount.at[0];
  while (low < high) {
    uint middle = (low + high) / 2;
    if (keys.at[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The sum has two words, since 64-bit atomics are optional.
void addTriangles(uint each, uint instances) {
  uint high, low, carry;
  umulExtended(each, instances, high, low);
  uaddCarry(atomicAdd(triangles.at[0], low), low, carry);
  atomicAdd(triangles.at[1], high + carry);
}

void main() {
  uint key = gl_GlobalInvocationID.x;
  if (key >= commandCount) return;
  uint first = firstAtLeast(key);
  uint count = firstAtLeast(key + 1) - first;
  LevelEntry level = LevelEntry(0, 0, 0, 0, 0, 0);
  if (count > 0) level = frame.scene.levels.at[levels.at[first]];
  if (key >= firstSpeckKey) {
    // The jobs of the near specks are followed by their sum.
    uint row = key - firstSpeckKey;
    jobs.at[row + row / frame.scene.levelCount] = count * ((level.triangles + SPECK_RUN - 1) / SPECK_RUN);
  }
  commands.at[key] = DrawCommand(level.indexCount, count, level.firstIndex, level.firstVertex, first);
  if (countTriangles != 0 && count > 0) addTriangles(level.triangles, count);
}
