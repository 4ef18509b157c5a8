package dev.diorama.render.vk;

import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;
import static org.lwjgl.vulkan.VK13.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK13.vkGetPhysicalDeviceMemoryProperties;

import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkMemoryHeap;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;

/**
 * The memory allocator (VMA), with a budget. What is still allocated at closing is reported as a
 * leak.
 */
public final class GpuAllocator {
  private static final long BLOCK_BYTES = 256 << 20;

  /** Validation compares each new image with all in its block, so it gets small blocks. */
  private static final long VALIDATED_BLOCK_BYTES = 256 << 10;

  final long vma;
  private final Map<GpuResource, Long> bytesByOwner = new HashMap<>();

  private long bytesInUse;
  private long budget;

  /** {@code shared} says that the device has no memory but the computer's. */
  GpuAllocator(VkDevice device, long heapLimit, boolean shared, boolean validating) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkInstance instance = device.getPhysicalDevice().getInstance();
      LongBuffer heapLimits = stack.mallocLong(VK_MAX_MEMORY_HEAPS);
      for (int heap = 0; heap < VK_MAX_MEMORY_HEAPS; heap++) {
        heapLimits.put(heap, heapLimit);
      }
      var info =
          VmaAllocatorCreateInfo.calloc(stack)
              .flags(VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT)
              .instance(instance)
              .physicalDevice(device.getPhysicalDevice())
              .device(device)
              .vulkanApiVersion(VK_API_VERSION_1_3)
              .preferredLargeHeapBlockSize(validating ? VALIDATED_BLOCK_BYTES : BLOCK_BYTES)
              .pHeapSizeLimit(heapLimits)
              .pVulkanFunctions(VmaVulkanFunctions.calloc(stack).set(instance, device));
      PointerBuffer handle = stack.mallocPointer(1);
      VkResults.check(vmaCreateAllocator(info, handle), "create the memory allocator");
      vma = handle.get(0);
      var properties = VkPhysicalDeviceMemoryProperties.calloc(stack);
      vkGetPhysicalDeviceMemoryProperties(device.getPhysicalDevice(), properties);
      long heap =
          properties.memoryHeaps().stream()
              .filter(each -> (each.flags() & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
              .mapToLong(VkMemoryHeap::size)
              .max()
              .orElseThrow();
      budget = Math.min(heap, heapLimit) / 4 * (shared ? 2 : 3);
    }
  }

  public long bytesInUse() {
    return bytesInUse;
  }

  /**
   * The memory that may be planned on. The rest is left for other programs, and for larger frames.
   */
  public long budget() {
    return budget;
  }

  /** What is left of the budget, which may be negative. */
  public long spareBytes() {
    return budget - bytesInUse;
  }

  /** Lowers the budget to what is in use, after the device has refused a texture. */
  void noteOutOfMemory() {
    budget = Math.min(budget, bytesInUse);
  }

  void allocated(GpuResource owner, VmaAllocationInfo allocation) {
    bytesByOwner.put(owner, allocation.size());
    bytesInUse += allocation.size();
  }

  void freed(GpuResource owner) {
    Long bytes = bytesByOwner.remove(owner);
    if (bytes == null) {
      throw new IllegalStateException(owner + " was closed twice");
    }
    bytesInUse -= bytes;
  }

  void close() {
    Map.copyOf(bytesByOwner)
        .forEach((owner, bytes) -> {
          ValidationLog.add("Leaked %s, of %,d bytes".formatted(owner, bytes));
          owner.close();
        });
    vmaDestroyAllocator(vma);
  }
}
