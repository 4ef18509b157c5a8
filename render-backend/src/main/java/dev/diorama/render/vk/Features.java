package dev.diorama.render.vk;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** The device features that the renderer needs, listed once for both asking and enabling. */
final class Features {
  private record Need(String name, BooleanSupplier present, Consumer<Boolean> enable) {}

  final VkPhysicalDeviceFeatures2 chain;
  private final Need[] needs;
  private final Need[] wishes;

  Features(MemoryStack stack) {
    var v12 = VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default();
    var v13 = VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default();
    chain = VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(v12).pNext(v13);
    VkPhysicalDeviceFeatures v10 = chain.features();
    String indexing = "descriptor indexing";
    String indirect = "indirect drawing";
    wishes =
        new Need[] {
          new Need("64-bit integers", v10::shaderInt64, v10::shaderInt64),
          new Need("64-bit atomics", v12::shaderBufferInt64Atomics, v12::shaderBufferInt64Atomics),
          new Need("sample shading", v10::sampleRateShading, v10::sampleRateShading)
        };
    needs =
        new Need[] {
          new Need("anisotropic filtering", v10::samplerAnisotropy, v10::samplerAnisotropy),
          new Need("wireframes", v10::fillModeNonSolid, v10::fillModeNonSolid),
          new Need("32-bit indices", v10::fullDrawIndexUint32, v10::fullDrawIndexUint32),
          new Need(indirect, v10::multiDrawIndirect, v10::multiDrawIndirect),
          new Need(indirect, v10::drawIndirectFirstInstance, v10::drawIndirectFirstInstance),
          new Need(indirect, v12::drawIndirectCount, v12::drawIndirectCount),
          new Need(indexing, v12::runtimeDescriptorArray, v12::runtimeDescriptorArray),
          new Need(
              indexing,
              v12::shaderSampledImageArrayNonUniformIndexing,
              v12::shaderSampledImageArrayNonUniformIndexing),
          new Need(
              indexing,
              v12::descriptorBindingSampledImageUpdateAfterBind,
              v12::descriptorBindingSampledImageUpdateAfterBind),
          new Need(
              indexing, v12::descriptorBindingPartiallyBound, v12::descriptorBindingPartiallyBound),
          new Need(
              indexing,
              v12::descriptorBindingVariableDescriptorCount,
              v12::descriptorBindingVariableDescriptorCount),
          new Need("buffer device addresses", v12::bufferDeviceAddress, v12::bufferDeviceAddress),
          new Need("scalar block layout", v12::scalarBlockLayout, v12::scalarBlockLayout),
          new Need("timeline semaphores", v12::timelineSemaphore, v12::timelineSemaphore),
          new Need("dynamic rendering", v13::dynamicRendering, v13::dynamicRendering),
          new Need("synchronization2", v13::synchronization2, v13::synchronization2),
          new Need("maintenance4", v13::maintenance4, v13::maintenance4),
          new Need(
              "demotion to helper invocations",
              v13::shaderDemoteToHelperInvocation,
              v13::shaderDemoteToHelperInvocation)
        };
  }

  List<String> missingFrom(VkPhysicalDevice device) {
    VK11.vkGetPhysicalDeviceFeatures2(device, chain);
    return Arrays.stream(needs)
        .filter(need -> !need.present().getAsBoolean())
        .map(Need::name)
        .distinct()
        .toList();
  }

  /** Whether it has what {@link Limits#wideAtomics} stands for. */
  boolean wishesMetBy(VkPhysicalDevice device) {
    VK11.vkGetPhysicalDeviceFeatures2(device, chain);
    return Arrays.stream(wishes).allMatch(wish -> wish.present().getAsBoolean());
  }

  Features enabled(Limits limits) {
    for (Need wish : wishes) {
      wish.enable().accept(limits.wideAtomics());
    }
    chain.features().textureCompressionBC(limits.samplesBlocks());
    for (Need need : needs) {
      need.enable().accept(true);
    }
    return this;
  }
}
