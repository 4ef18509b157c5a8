package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.VK_PIPELINE_CACHE_HEADER_VERSION_ONE;
import static org.lwjgl.vulkan.VK13.VK_SUCCESS;
import static org.lwjgl.vulkan.VK13.vkCreatePipelineCache;
import static org.lwjgl.vulkan.VK13.vkDestroyPipelineCache;
import static org.lwjgl.vulkan.VK13.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK13.vkGetPipelineCacheData;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPipelineCacheCreateInfo;
import org.lwjgl.vulkan.VkPipelineCacheHeaderVersionOne;

/**
 * The Vulkan pipeline cache, kept on disk for each device. Drivers trust that data, so they get it
 * only if it is intact and theirs.
 */
final class PipelineCache implements GpuResource {
  /**
   * Drivers keep the pipelines of shaders that are long gone, so a cache this large starts anew.
   */
  private static final int MAX_BYTES = 64 << 20;

  final long handle;

  /** What the driver was given; empty if the file was not usable. */
  final byte[] loaded;

  private final VkDevice device;
  private final DiskCache files;
  private final String name;

  PipelineCache(Gpu gpu, DiskCache files) {
    this.files = files;
    device = gpu.device;
    try (MemoryStack stack = MemoryStack.stackPush();
        Arena arena = Arena.ofConfined()) {
      var properties = VkPhysicalDeviceProperties.calloc(stack);
      vkGetPhysicalDeviceProperties(device.getPhysicalDevice(), properties);
      name = "%x-%x".formatted(properties.vendorID(), properties.deviceID());
      loaded =
          files
              .find(name)
              .filter(data -> isUsable(data, headerOf(properties)))
              .map(Blob::toArray)
              .orElse(new byte[0]);
      var info = VkPipelineCacheCreateInfo.calloc(stack).sType$Default();
      if (loaded.length > 0) {
        info.pInitialData(arena.allocateFrom(ValueLayout.JAVA_BYTE, loaded).asByteBuffer());
      }
      handle = VkResults.create("a cache", out -> vkCreatePipelineCache(device, info, null, out));
    }
  }

  @Override
  public void close() {
    byte[] data = data();
    vkDestroyPipelineCache(device, handle, null);
    // A cache only grows, and some drivers list the same pipelines in another order each time.
    if (data.length > loaded.length) {
      files.keep(name, Blob.of(data));
    }
  }

  /** Empty if the driver fails to give it. */
  private byte[] data() {
    try (MemoryStack stack = MemoryStack.stackPush();
        Arena arena = Arena.ofConfined()) {
      PointerBuffer size = stack.callocPointer(1);
      vkGetPipelineCacheData(device, handle, size, null);
      var data = arena.allocate(size.get(0));
      return vkGetPipelineCacheData(device, handle, size, data.asByteBuffer()) == VK_SUCCESS
          ? data.asSlice(0, size.get(0)).toArray(ValueLayout.JAVA_BYTE)
          : new byte[0];
    }
  }

  /** How this driver's data begins. The specification has it little-endian on every host. */
  private static ByteBuffer headerOf(VkPhysicalDeviceProperties properties) {
    return ByteBuffer.allocate(VkPipelineCacheHeaderVersionOne.SIZEOF)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(VkPipelineCacheHeaderVersionOne.SIZEOF)
        .putInt(VK_PIPELINE_CACHE_HEADER_VERSION_ONE)
        .putInt(properties.vendorID())
        .putInt(properties.deviceID())
        .put(properties.pipelineCacheUUID())
        .flip();
  }

  private static boolean isUsable(Blob data, ByteBuffer header) {
    return data.size() >= header.limit()
        && data.size() <= MAX_BYTES
        && header.equals(data.buffer().limit(header.limit()));
  }
}
