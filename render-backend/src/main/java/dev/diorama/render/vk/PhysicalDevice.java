package dev.diorama.render.vk;

import static org.lwjgl.vulkan.KHRPushDescriptor.VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.render.api.DeviceReport;
import dev.diorama.render.api.DeviceReport.Kind;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** A physical device, with what it offers and what it lacks. */
record PhysicalDevice(
    VkPhysicalDevice device,
    DeviceReport report,
    int queueFamily,
    boolean portabilitySubset,
    DeviceLimits limits) {
  /** How many of a shader stage's resources are reserved for all but the bindless textures. */
  private static final int OTHER_RESOURCES = 256;

  private static final int SUBGROUPS =
      VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT;

  static PhysicalDevice examine(VkPhysicalDevice device) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var all = VkPhysicalDeviceProperties2.calloc(stack).sType$Default();
      VkPhysicalDeviceProperties v10 = all.properties();
      var v11 = VkPhysicalDeviceVulkan11Properties.calloc(stack).sType$Default();
      var v12 = VkPhysicalDeviceVulkan12Properties.calloc(stack).sType$Default();
      var v13 = VkPhysicalDeviceVulkan13Properties.calloc(stack).sType$Default();
      vkGetPhysicalDeviceProperties(device, v10);
      int version = v10.apiVersion();
      String driver =
          "Vulkan %d.%d".formatted(VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));

      List<String> missing = new ArrayList<>();
      if (version < VK_API_VERSION_1_3) {
        missing.add("Vulkan 1.3");
      } else {
        vkGetPhysicalDeviceProperties2(device, all.pNext(v11).pNext(v12).pNext(v13));
        driver += ", " + v12.driverNameString() + " " + v12.driverInfoString();
        missing.addAll(new DeviceFeatures(stack).missingFrom(device));
        if ((v11.subgroupSupportedOperations() & SUBGROUPS) != SUBGROUPS
            || (v11.subgroupSupportedStages() & VK_SHADER_STAGE_FRAGMENT_BIT) == 0) {
          missing.add("subgroup votes in fragment shaders");
        }
      }
      if (!hasExtension(device, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME, stack)) {
        missing.add("push descriptors");
      }
      if (Math.min(
              v10.limits().maxComputeWorkGroupInvocations(),
              v10.limits().maxComputeWorkGroupSize(0))
          < Pipelines.GROUP_SIZE) {
        missing.add("workgroups of " + Pipelines.GROUP_SIZE + " threads");
      }
      int queueFamily = queueFamily(device, stack);
      if (queueFamily < 0) {
        missing.add("a graphics queue");
      }
      var report =
          new DeviceReport(v10.deviceNameString(), kind(v10), driver, List.copyOf(missing));
      var features = VkPhysicalDeviceFeatures.calloc(stack);
      vkGetPhysicalDeviceFeatures(device, features);
      boolean int64Atomics = missing.isEmpty() && new DeviceFeatures(stack).hasOptional(device);

      return new PhysicalDevice(
          device,
          report,
          queueFamily,
          hasExtension(
              device, KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME, stack),
          limits(features, int64Atomics, v10, v11, v12, v13));
    }
  }

  /** The same device, with lower limits for a test. */
  PhysicalDevice with(DeviceLimits lesser) {
    return new PhysicalDevice(device, report, queueFamily, portabilitySubset, lesser);
  }

  private static Kind kind(VkPhysicalDeviceProperties properties) {
    return switch (properties.deviceType()) {
      case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> Kind.DISCRETE;
      case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU -> Kind.INTEGRATED;
      case VK_PHYSICAL_DEVICE_TYPE_CPU -> Kind.SOFTWARE;
      default -> Kind.VIRTUAL;
    };
  }

  private static DeviceLimits limits(
      VkPhysicalDeviceFeatures features,
      boolean int64Atomics,
      VkPhysicalDeviceProperties properties,
      VkPhysicalDeviceVulkan11Properties v11,
      VkPhysicalDeviceVulkan12Properties v12,
      VkPhysicalDeviceVulkan13Properties v13) {
    // The limits are unsigned, and some drivers give the largest there is.
    long textures =
        IntStream.of(
                v12.maxDescriptorSetUpdateAfterBindSampledImages(),
                v12.maxPerStageDescriptorUpdateAfterBindSampledImages(),
                v12.maxPerStageUpdateAfterBindResources(),
                Integer.MAX_VALUE)
            .mapToLong(Integer::toUnsignedLong)
            .min()
            .orElseThrow();
    VkPhysicalDeviceLimits v10 = properties.limits();
    boolean lavapipe = v12.driverID() == VK_DRIVER_ID_MESA_LLVMPIPE;
    return new DeviceLimits(
        (int) textures - OTHER_RESOURCES,
        v10.maxImageDimension2D(),
        v10.maxSamplerAnisotropy(),
        v13.maxBufferSize() < 0 ? Long.MAX_VALUE : v13.maxBufferSize(),
        features.textureCompressionBC(),
        int64Atomics,
        v10.timestampComputeAndGraphics() ? v10.timestampPeriod() : 0,
        v11.subgroupSize(),
        kind(properties) == Kind.INTEGRATED || kind(properties) == Kind.VIRTUAL,
        !lavapipe || properties.driverVersion() >= VK_MAKE_VERSION(26, 2, 0),
        lavapipe);
  }

  private static boolean hasExtension(
      VkPhysicalDevice device, String extension, MemoryStack stack) {
    IntBuffer count = stack.callocInt(1);
    vkEnumerateDeviceExtensionProperties(device, (String) null, count, null);
    // Some drivers list more than the stack holds.
    try (var extensions = VkExtensionProperties.calloc(count.get(0))) {
      vkEnumerateDeviceExtensionProperties(device, (String) null, count, extensions);
      return extensions.stream().anyMatch(each -> each.extensionNameString().equals(extension));
    }
  }

  private static int queueFamily(VkPhysicalDevice device, MemoryStack stack) {
    IntBuffer count = stack.mallocInt(1);
    vkGetPhysicalDeviceQueueFamilyProperties(device, count, null);
    var families = VkQueueFamilyProperties.malloc(count.get(0), stack);
    vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
    int wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    return IntStream.range(0, count.get(0))
        .filter(i -> (families.get(i).queueFlags() & wanted) == wanted)
        .findFirst()
        .orElse(-1);
  }
}
