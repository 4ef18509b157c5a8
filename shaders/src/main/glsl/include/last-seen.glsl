// Occlusion culling remembers the last frame that showed each primitive of each node, in a hash table. That only
// chooses what is drawn first, so a collision changes no pixel.
uint lastSeenSlot(uint node, uint primitive, uint mask) {
  return node + primitive * 2654435761u & mask;
}
