// Writes indirect draw command k for the items whose key is k. The keys are sorted.
#include "culling.glsl"

layout(push_constant) uniform DrawCommandConstants {
  Uints itemCount;
  Uints keys;
  Uints lods;
  Uints jobs;
  DrawCommands commands;
  Uints triangles;
  uint commandCount;
  uint firstComputeKey;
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
  LodEntry lod = LodEntry(0, 0, 0, 0, 0, 0);
  if (count > 0) lod = frame.scene.lods.at[lods.at[first]];
  if (key >= firstComputeKey) {
    // The occluders' jobs are followed by their total.
    uint row = key - firstComputeKey;
    jobs.at[row + row / frame.scene.lodCount] = count * ((lod.triangles + TRIANGLES_PER_JOB - 1) / TRIANGLES_PER_JOB);
  }
  commands.at[key] = DrawCommand(lod.indexCount, count, lod.firstIndex, lod.firstVertex, first);
  if (countTriangles != 0 && count > 0) addTriangles(lod.triangles, count);
}
