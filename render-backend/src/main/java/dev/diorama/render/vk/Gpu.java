package dev.diorama.render.vk;

import static dev.diorama.render.vk.VkResults.check;
import static org.lwjgl.vulkan.KHRPushDescriptor.VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import dev.diorama.render.api.DeviceReport;
import java.util.List;
import java.util.function.UnaryOperator;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkDevice;

/** The logical device, with its allocator and its one queue. One thread at a time may use it. */
public final class Gpu implements GpuResource {
  final VkDevice device;
  private final VulkanInstance vulkan;
  private final PhysicalDevice physical;
  private final GpuAllocator allocator;
  private final GpuTimeline timeline;
  private final PipelineLayout pipelineLayout;
  private final MemoryPoison poison;

  /** Takes no more than {@code memoryLimit} bytes from any heap. */
  public Gpu(long memoryLimit, ValidationMode validation) {
    this(memoryLimit, validation, UnaryOperator.identity());
  }

  /**
   * Enables and uses only what {@code restriction} leaves of the device, so that tests can stand in
   * for a lesser one.
   */
  public Gpu(long memoryLimit, ValidationMode validation, UnaryOperator<DeviceLimits> restriction) {
    vulkan = new VulkanInstance(validation);
    try {
      PhysicalDevice best = best(vulkan.physicalDevices());
      physical = best.with(restriction.apply(best.limits()));
      device = createDevice(physical);
    } catch (Refusal e) {
      vulkan.close();
      throw e;
    }
    boolean validating = validation != ValidationMode.OFF;
    poison = new MemoryPoison(this, validating);
    allocator =
        new GpuAllocator(
            device, memoryLimit, report().kind() == DeviceReport.Kind.SOFTWARE, validating);
    pipelineLayout = new PipelineLayout(device, physical.limits());
    timeline = new GpuTimeline(device, physical.queueFamily(), pipelineLayout, limits());
  }

  public DeviceReport report() {
    return physical.report();
  }

  public DeviceLimits limits() {
    return physical.limits();
  }

  public GpuAllocator allocator() {
    return allocator;
  }

  public MemoryPoison poison() {
    return poison;
  }

  public GpuTimeline timeline() {
    return timeline;
  }

  public PipelineLayout pipelineLayout() {
    return pipelineLayout;
  }

  /** Where to record work. It runs with the next submission. */
  public CommandEncoder commands() {
    return timeline.commands();
  }

  /**
   * An upload buffer for the caller to fill and copy from, which is freed once the copy has run.
   */
  public GpuBuffer stagingBuffer(long bytes) {
    timeline.throttleUploads(bytes);
    GpuBuffer staging = new GpuBuffer(this, GpuBuffer.Usage.UPLOAD, bytes);
    timeline.retire(staging);
    return staging;
  }

  @Override
  public void close() {
    timeline.close();
    pipelineLayout.close();
    allocator.close();
    vkDestroyDevice(device, null);
    vulkan.close();
  }

  private static PhysicalDevice best(List<PhysicalDevice> candidates) {
    if (candidates.isEmpty()) {
      throw new Refusal("Vulkan finds no graphics device.");
    }
    DeviceReport best = candidates.getFirst().report();
    if (!best.usable()) {
      throw new Refusal(
          "No graphics device is usable: %s lacks %s."
              .formatted(best.name(), String.join(", ", best.missing())));
    }
    return candidates.getFirst();
  }

  private static VkDevice createDevice(PhysicalDevice physical) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var queue =
          VkDeviceQueueCreateInfo.calloc(1, stack)
              .sType$Default()
              .queueFamilyIndex(physical.queueFamily())
              .pQueuePriorities(stack.floats(1));
      VkPhysicalDeviceFeatures2 features =
          new DeviceFeatures(stack).enabled(physical.limits()).chain;
      PointerBuffer extensions =
          stack.mallocPointer(2).put(stack.UTF8(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME));
      if (physical.portabilitySubset()) {
        // MoltenVK and its like. Whatever they have of the subset's optional features is enabled.
        var subset = VkPhysicalDevicePortabilitySubsetFeaturesKHR.calloc(stack).sType$Default();
        vkGetPhysicalDeviceFeatures2(
            physical.device(),
            VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(subset));
        features.pNext(subset);
        extensions.put(stack.UTF8(KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME));
      }
      var info =
          VkDeviceCreateInfo.calloc(stack)
              .sType$Default()
              .pNext(features.address())
              .pQueueCreateInfos(queue)
              .ppEnabledExtensionNames(extensions.flip());
      PointerBuffer handle = stack.mallocPointer(1);
      check(
          vkCreateDevice(physical.device(), info, null, handle),
          "open " + physical.report().name());
      return new VkDevice(handle.get(0), physical.device(), info, VK_API_VERSION_1_3);
    }
  }
}
