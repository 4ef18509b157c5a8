// A workgroup of `Pipelines.GROUP_SIZE` threads.
layout(local_size_x = 256) in;

// Lavapipe works out the built-in index by 32 divisions for each subgroup.
uint localIndex() {
  return LAVAPIPE ? gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID : gl_LocalInvocationIndex;
}
