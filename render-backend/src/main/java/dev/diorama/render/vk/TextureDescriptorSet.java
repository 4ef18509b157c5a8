package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkDevice;

/** One bindless descriptor set, with room for a fixed number of images. */
public final class TextureDescriptorSet implements GpuResource {
  final long handle;
  private final VkDevice device;
  private final long pool;
  private final int capacity;

  public TextureDescriptorSet(Gpu gpu, int capacity) {
    this.device = gpu.device;
    this.capacity = capacity;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var sizes = VkDescriptorPoolSize.calloc(2, stack);
      sizes.get(0).set(VK_DESCRIPTOR_TYPE_SAMPLER, PipelineLayout.SAMPLERS);
      sizes.get(1).set(VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, capacity);
      var poolInfo =
          VkDescriptorPoolCreateInfo.calloc(stack)
              .sType$Default()
              .flags(VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT)
              .maxSets(1)
              .pPoolSizes(sizes);
      String what = "the texture table";
      pool = VkResults.create(what, out -> vkCreateDescriptorPool(device, poolInfo, null, out));
      var count =
          VkDescriptorSetVariableDescriptorCountAllocateInfo.calloc(stack)
              .sType$Default()
              .pDescriptorCounts(stack.ints(capacity));
      var info =
          VkDescriptorSetAllocateInfo.calloc(stack)
              .sType$Default()
              .pNext(count)
              .descriptorPool(pool)
              .pSetLayouts(stack.longs(gpu.pipelineLayout().textureLayout));
      handle = VkResults.create(what, out -> vkAllocateDescriptorSets(device, info, out));
    }
  }

  public int capacity() {
    return capacity;
  }

  public void put(int slot, ImageSampler sampler) {
    write(0, VK_DESCRIPTOR_TYPE_SAMPLER, slot, sampler.handle, VK_NULL_HANDLE);
  }

  public void put(int slot, GpuImage image) {
    write(1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, slot, VK_NULL_HANDLE, image.view);
  }

  @Override
  public void close() {
    vkDestroyDescriptorPool(device, pool, null);
  }

  private void write(int binding, int type, int slot, long sampler, long view) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var image = VkDescriptorImageInfo.calloc(1, stack);
      image.get(0).set(sampler, view, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
      var write =
          VkWriteDescriptorSet.calloc(1, stack)
              .sType$Default()
              .dstSet(handle)
              .dstBinding(binding)
              .dstArrayElement(slot)
              .descriptorType(type)
              .descriptorCount(1)
              .pImageInfo(image);
      vkUpdateDescriptorSets(device, write, null);
    }
  }
}
