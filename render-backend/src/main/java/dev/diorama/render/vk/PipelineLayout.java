package dev.diorama.render.vk;

import static org.lwjgl.vulkan.KHRPushDescriptor.*;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkDevice;

/**
 * The one pipeline layout. Set 0 holds the bindless textures. Set 1 is push descriptors, for the
 * frame's uniforms and the images that a pass reads. Everything else is reached by buffer device
 * address.
 */
public final class PipelineLayout {
  /** Room for every combination of glTF's filters and wrap modes. */
  static final int SAMPLERS = 128;

  /** The least that Vulkan guarantees. */
  private static final int PUSH_BYTES = 128;

  /** Some drivers have no real limit, and yet spend memory on the count that a layout names. */
  private static final int MAX_TEXTURES = 1 << 20;

  final long textureLayout;
  final long handle;
  private final long passLayout;
  private final VkDevice device;
  private final int textureLimit;

  PipelineLayout(VkDevice device, DeviceLimits limits) {
    this.device = device;
    textureLimit = Math.min(limits.textures(), MAX_TEXTURES);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      textureLayout = create(textureSet(textureLimit, stack));
      passLayout = create(passSet(stack));
      var info =
          VkPipelineLayoutCreateInfo.calloc(stack)
              .sType$Default()
              .pSetLayouts(stack.longs(textureLayout, passLayout))
              .pPushConstantRanges(
                  VkPushConstantRange.calloc(1, stack)
                      .stageFlags(VK_SHADER_STAGE_ALL)
                      .size(PUSH_BYTES));
      handle = VkResults.create("a layout", out -> vkCreatePipelineLayout(device, info, null, out));
    }
  }

  public int textureLimit() {
    return textureLimit;
  }

  void close() {
    vkDestroyPipelineLayout(device, handle, null);
    vkDestroyDescriptorSetLayout(device, passLayout, null);
    vkDestroyDescriptorSetLayout(device, textureLayout, null);
  }

  private long create(VkDescriptorSetLayoutCreateInfo info) {
    return VkResults.create(
        "a layout", out -> vkCreateDescriptorSetLayout(device, info, null, out));
  }

  private static VkDescriptorSetLayoutCreateInfo textureSet(int textures, MemoryStack stack) {
    var bindings = VkDescriptorSetLayoutBinding.calloc(2, stack);
    bindings.get(0).set(0, VK_DESCRIPTOR_TYPE_SAMPLER, SAMPLERS, VK_SHADER_STAGE_ALL, null);
    bindings.get(1).set(1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, textures, VK_SHADER_STAGE_ALL, null);
    int bindless =
        VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT | VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
    var flags =
        VkDescriptorSetLayoutBindingFlagsCreateInfo.calloc(stack)
            .sType$Default()
            .pBindingFlags(
                stack.ints(
                    bindless, bindless | VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT));
    return VkDescriptorSetLayoutCreateInfo.calloc(stack)
        .sType$Default()
        .pNext(flags)
        .flags(VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT)
        .pBindings(bindings);
  }

  private static VkDescriptorSetLayoutCreateInfo passSet(MemoryStack stack) {
    var bindings = VkDescriptorSetLayoutBinding.calloc(PassBinding.values().length, stack);
    for (PassBinding each : PassBinding.values()) {
      bindings.get(each.number).set(each.number, each.descriptorType, 1, VK_SHADER_STAGE_ALL, null);
    }
    return VkDescriptorSetLayoutCreateInfo.calloc(stack)
        .sType$Default()
        .flags(VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR)
        .pBindings(bindings);
  }
}
