// Writes draw k for the items whose key is k. The keys are in order.
#include "queue.glsl"

layout(push_constant) uniform CommandsStep {
  Uints itemCount;
  Uints keys;
  Pairs items;
  DrawCommands commands;
  Uints triangles;
  uint commandCount;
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
  if (count == 0) {
    commands.at[key] = DrawCommand(0, 0, 0, 0, 0);
    return;
  }
  BatchEntry batch = frame.scene.batches.at[batchOf(items.at[first].y)];
  commands.at[key] = DrawCommand(batch.indexCount, count, batch.firstIndex, batch.firstVertex, first);
  if (countTriangles != 0) addTriangles(batch.triangles, count);
}
