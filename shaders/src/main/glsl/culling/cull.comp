// Culls each primitive of each instance, and writes its item and its sort key. The hardware's phase and the compute
// rasteriser's use this one pipeline, since two could round differently, and both take a primitive or both leave it.
#include "culling.glsl"
#include "box-tests.glsl"
#include "last-seen.glsl"
#include "lod.glsl"

const uint FIRST_BLENDED_LAYER = 4;

// A key that falls as the depth grows, on either side of zero.
uint backToFrontKey(float depth) {
  uint bits = floatBitsToUint(depth);
  return min((bits >> 31 == 0 ? bits ^ 0x7fffffffu : bits) >> 32 - LAYER_SHIFT, CULLED - 1);
}

// The row of the LOD to draw in this phase, or CULLED. One that `mayBeOccluded` is worth testing for that.
uint cull(mat4x3 world, BatchEntry batch, out bool mayBeOccluded) {
  mat4 box = clipBoxOf(world, batch);
  if (!inFrustum(box)) return CULLED;

  bool triangles = frame.scene.lods.at[batch.firstLod].triangles > 0;
  // Points and lines cover pixels outside their box.
  bool hasScreenBox = triangles && !crossesNearPlane(box);
  if (hasScreenBox) {
    ScreenBox onScreen = screenBoxOf(box);
    if (onScreen.high.y < view.rows.x || onScreen.low.y > view.rows.y + 1) return CULLED;
    if (cullsSmall != 0 && missesEverySample(onScreen)) return CULLED;
  }
  vec2 size = screenSize(world, batch);
  if ((phase == HARDWARE) != (!triangles || size.y >= maxComputeWidth)) return CULLED;
  mayBeOccluded = phase == OCCLUDERS && hasScreenBox && size.y <= occluderWidth;
  return selectLod(batch, size.x, lodError);
}

void main() {
  uvec2 cluster = clusters.at[gl_WorkGroupID.x];
  // The table is made of whole clusters, and its spare rows have no mesh.
  uint node = cluster.x * gl_WorkGroupSize.x + localIndex();
  MeshEntry mesh = frame.scene.meshes.at[frame.scene.instances.at[node].mesh];
  uint first = content == FORWARD ? mesh.opaqueCount : 0;
  if (first == mesh.primitiveCount) return;

  uint firstItem = cluster.y + Uints(frame.scene.itemOffsets).at[2 * node + uint(content == FORWARD)] - first;
  uint end = content == OPAQUE ? mesh.opaqueCount : mesh.primitiveCount;
  if (content == SELECTED && (frame.scene.selection.at[node / 32] >> node % 32 & 1) == 0) end = 0;
  mat4x3 world = worldOf(node);
  // A mesh of very many primitives is shared among several threads.
  for (uint i = first + gl_WorkGroupID.y; i < mesh.primitiveCount; i += gl_NumWorkGroups.y) {
    uint item = firstItem + i;
    uint primitive = mesh.firstPrimitive + i;
    BatchEntry batch = frame.scene.batches.at[frame.scene.primitives.at[primitive].batch];
    bool mayBeOccluded;
    uvec2 entry = uvec2(i < end ? cull(world, batch, mayBeOccluded) : CULLED, item);
    if (entry.x != CULLED) {
      view.items.at[item] = Item(node, primitive | frame.scene.instances.at[node].mirrored * MIRRORED, entry.x);
      if (mayBeOccluded && lastSeen.at[lastSeenSlot(node, primitive, lastSeenMask)] != lastFrame) {
        entry = uvec2(CULLED, DEFERRED);
      } else if (content != FORWARD) {
        uint rank = takeRank(entry.x);
        if (stable == 0) entry.y = rank;
      } else if (batch.layer >= FIRST_BLENDED_LAYER) {
        entry.x = backToFrontKey(dot(world * vec4(batch.centre, 1), frame.forward));
      }
    }
    if (content == FORWARD) entry.x |= batch.layer << LAYER_SHIFT;
    entries.at[item] = entry;
  }
}
