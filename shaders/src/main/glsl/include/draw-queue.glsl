// What all steps that fill a draw queue share.
#include "view.glsl"
#include "dispatch.glsl"

// A key of the forward queue has the layer in its top bits. In any queue, what is culled has all other bits set.
const uint LAYER_SHIFT = 29;
const uint CULLED = (1 << LAYER_SHIFT) - 1;

// The sum has two words, since 64-bit atomics are optional. It may be null.
void addTriangles(Uints triangles, uint each, uint instances) {
  if (IS_NULL(triangles)) return;
  uint high, low, carry;
  umulExtended(each, instances, high, low);
  uaddCarry(atomicAdd(triangles.at[0], low), low, carry);
  if (high + carry > 0) atomicAdd(triangles.at[1], high + carry);
}
