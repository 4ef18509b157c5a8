// Writes an indirect draw for each entry of the sorted forward queue. Neighbours with the same LOD share the first
// one's, and the others' are empty, so that no count need come from the GPU.
#include "draw-queue.glsl"

struct IndexedDrawCommand {
  uint indexCount;
  uint instanceCount;
  uint firstIndex;
  uint vertexOffset;
  uint firstInstance;
};

ARRAY(IndexedDrawCommands, IndexedDrawCommand);

layout(push_constant) uniform RunConstants {
  Pairs sorted;
  IndexedDrawCommands commands;
  Uints triangles;
  uint itemCount;
};

uint lodAt(uint index) {
  uvec2 entry = sorted.at[index];
  return (entry.x & CULLED) == CULLED ? CULLED : view.items.at[entry.y].lod;
}

// No run leaves its workgroup, which keeps the walk short.
void main() {
  uint first = threadIndex();
  if (first >= itemCount) return;
  uint row = lodAt(first);
  IndexedDrawCommand command = IndexedDrawCommand(0, 0, 0, 0, 0);
  if (row != CULLED && (localIndex() == 0 || lodAt(max(first, 1) - 1) != row)) {
    uint end = first + 1;
    while (end % gl_WorkGroupSize.x != 0 && end < itemCount && lodAt(end) == row) end++;
    LodEntry lod = frame.scene.lods.at[row];
    command = IndexedDrawCommand(lod.indexCount, end - first, lod.firstIndex, lod.firstVertex, first);
    addTriangles(triangles, lod.triangles, end - first);
  }
  commands.at[first] = command;
}
