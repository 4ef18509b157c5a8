package dev.diorama.render.vk;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** The device features that the renderer needs, listed once for both asking and enabling. */
final class DeviceFeatures {
  private record Feature(String name, BooleanSupplier present, Consumer<Boolean> enable) {}

  final VkPhysicalDeviceFeatures2 chain;
  private final Feature[] required;
  private final Feature[] optional;

  DeviceFeatures(MemoryStack stack) {
    var v12 = VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default();
    var v13 = VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default();
    chain = VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(v12).pNext(v13);
    VkPhysicalDeviceFeatures v10 = chain.features();
    String indexing = "descriptor indexing";
    String indirect = "indirect drawing";
    optional =
        new Feature[] {
          new Feature("64-bit integers", v10::shaderInt64, v10::shaderInt64),
          new Feature(
              "64-bit atomics", v12::shaderBufferInt64Atomics, v12::shaderBufferInt64Atomics)
        };
    required =
        new Feature[] {
          new Feature("anisotropic filtering", v10::samplerAnisotropy, v10::samplerAnisotropy),
          new Feature("wireframes", v10::fillModeNonSolid, v10::fillModeNonSolid),
          new Feature("32-bit indices", v10::fullDrawIndexUint32, v10::fullDrawIndexUint32),
          new Feature(indirect, v10::multiDrawIndirect, v10::multiDrawIndirect),
          new Feature(indirect, v10::drawIndirectFirstInstance, v10::drawIndirectFirstInstance),
          new Feature(indexing, v12::runtimeDescriptorArray, v12::runtimeDescriptorArray),
          new Feature(
              indexing,
              v12::shaderSampledImageArrayNonUniformIndexing,
              v12::shaderSampledImageArrayNonUniformIndexing),
          new Feature(
              indexing,
              v12::descriptorBindingSampledImageUpdateAfterBind,
              v12::descriptorBindingSampledImageUpdateAfterBind),
          new Feature(
              indexing, v12::descriptorBindingPartiallyBound, v12::descriptorBindingPartiallyBound),
          new Feature(
              indexing,
              v12::descriptorBindingVariableDescriptorCount,
              v12::descriptorBindingVariableDescriptorCount),
          new Feature(
              "buffer device addresses", v12::bufferDeviceAddress, v12::bufferDeviceAddress),
          new Feature("scalar block layout", v12::scalarBlockLayout, v12::scalarBlockLayout),
          new Feature("timeline semaphores", v12::timelineSemaphore, v12::timelineSemaphore),
          new Feature("dynamic rendering", v13::dynamicRendering, v13::dynamicRendering),
          new Feature("synchronization2", v13::synchronization2, v13::synchronization2),
          new Feature("maintenance4", v13::maintenance4, v13::maintenance4),
          new Feature(
              "demotion to helper invocations",
              v13::shaderDemoteToHelperInvocation,
              v13::shaderDemoteToHelperInvocation)
        };
  }

  List<String> missingFrom(VkPhysicalDevice device) {
    VK11.vkGetPhysicalDeviceFeatures2(device, chain);
    return Arrays.stream(required)
        .filter(feature -> !feature.present().getAsBoolean())
        .map(Feature::name)
        .distinct()
        .toList();
  }

  /** Whether it has what {@link DeviceLimits#int64Atomics} stands for. */
  boolean hasOptional(VkPhysicalDevice device) {
    VK11.vkGetPhysicalDeviceFeatures2(device, chain);
    return Arrays.stream(optional).allMatch(feature -> feature.present().getAsBoolean());
  }

  DeviceFeatures enabled(DeviceLimits limits) {
    for (Feature feature : optional) {
      feature.enable().accept(limits.int64Atomics());
    }
    chain.features().textureCompressionBC(limits.supportsBc());
    for (Feature feature : required) {
      feature.enable().accept(true);
    }
    return this;
  }
}
