package dev.diorama.render.vk;

import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferDeviceAddressInfo;

/**
 * A buffer of a fixed size. Shaders reach it by buffer device address, so no limit on the size of a
 * binding applies.
 */
public final class GpuBuffer implements GpuResource {
  /** Who reads and writes a buffer. */
  public enum Usage {
    DEVICE,
    UPLOAD,
    READBACK
  }

  private static final int TRANSFER =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  private static final int ANY_USAGE =
      TRANSFER
          | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT
          | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
          | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
          | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT
          | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
          | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

  final long handle;
  private final Gpu gpu;
  private final Usage usage;
  private final long size;
  private final long allocation;
  private final long address;

  public GpuBuffer(Gpu gpu, Usage usage, long size) {
    this.gpu = gpu;
    this.usage = usage;
    this.size = size;
    if (size > gpu.limits().bufferBytes()) {
      throw new Refusal(
          "The scene needs a buffer of %,d bytes, and the graphics device's limit is %,d."
              .formatted(size, gpu.limits().bufferBytes()));
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkBufferCreateInfo.calloc(stack)
              .sType$Default()
              .size(size)
              .usage(usage == Usage.DEVICE ? ANY_USAGE : TRANSFER);
      LongBuffer buffer = stack.mallocLong(1);
      PointerBuffer memory = stack.mallocPointer(1);
      VmaAllocationInfo allocationInfo = VmaAllocationInfo.malloc(stack);
      VkResults.check(
          vmaCreateBuffer(
              gpu.allocator().vma,
              info,
              allocationOptions(usage, stack),
              buffer,
              memory,
              allocationInfo),
          "create a buffer");
      handle = buffer.get(0);
      allocation = memory.get(0);
      address =
          usage == Usage.DEVICE
              ? vkGetBufferDeviceAddress(
                  gpu.device,
                  VkBufferDeviceAddressInfo.calloc(stack).sType$Default().buffer(handle))
              : allocationInfo.pMappedData();
      gpu.allocator().allocated(this, allocationInfo);
    }
    if (usage == Usage.DEVICE) {
      gpu.poison().fill(this, 0, size);
    } else if (gpu.poison().isEnabled()) {
      gpu.poison().fill(hostMemory());
      vmaFlushAllocation(gpu.allocator().vma, allocation, 0, size);
    }
  }

  public long size() {
    return size;
  }

  /** Where shaders find a {@link Usage#DEVICE} buffer. */
  public long address() {
    return address;
  }

  /** The contents of an upload buffer, until it is closed. */
  public MemorySegment mapped() {
    require(Usage.UPLOAD);
    return hostMemory();
  }

  /**
   * The contents of a readback buffer, once the work that writes it has been waited for. Its memory
   * need not be coherent, so this invalidates the host's cache of it.
   */
  public MemorySegment readBack() {
    require(Usage.READBACK);
    vmaInvalidateAllocation(gpu.allocator().vma, allocation, 0, size);
    return hostMemory();
  }

  @Override
  public void close() {
    gpu.allocator().freed(this);
    vmaDestroyBuffer(gpu.allocator().vma, handle, allocation);
  }

  @Override
  public String toString() {
    return usage + " buffer";
  }

  private void require(Usage expected) {
    if (usage != expected) {
      throw new IllegalStateException(this + " is not for " + expected);
    }
  }

  private MemorySegment hostMemory() {
    return MemorySegment.ofBuffer(MemoryUtil.memByteBuffer(address, Math.toIntExact(size)));
  }

  private static VmaAllocationCreateInfo allocationOptions(Usage usage, MemoryStack stack) {
    var allocationOptions = VmaAllocationCreateInfo.calloc(stack);
    if (usage == Usage.DEVICE) {
      return allocationOptions.usage(VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE);
    }
    allocationOptions.usage(VMA_MEMORY_USAGE_AUTO_PREFER_HOST);
    // Readback memory must be cached, and on some integrated GPUs the cached kind is not coherent.
    return usage == Usage.UPLOAD
        ? allocationOptions
            .requiredFlags(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
            .flags(
                VMA_ALLOCATION_CREATE_MAPPED_BIT
                    | VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT)
        : allocationOptions
            .preferredFlags(VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
            .flags(VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT);
  }
}
