package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;

/** The push descriptors of set 1, with the numbers that shaders declare them by. */
public enum PassBinding {
  FRAME(0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER),
  COLOUR_ATTACHMENT(1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE),
  LIGHTING(2, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER),
  ENVIRONMENT(3, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER),
  DEPTH_ATTACHMENT(4, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE),
  TRANSMISSION(5, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER),
  VIEW(6, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);

  final int number;
  final int descriptorType;

  PassBinding(int number, int descriptorType) {
    this.number = number;
    this.descriptorType = descriptorType;
  }
}
