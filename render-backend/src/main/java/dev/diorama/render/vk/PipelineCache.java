package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.VK_PIPELINE_CACHE_HEADER_VERSION_ONE;
import static org.lwjgl.vulkan.VK13.VK_SUCCESS;
import static org.lwjgl.vulkan.VK13.vkCreatePipelineCache;
import static org.lwjgl.vulkan.VK13.vkDestroyPipelineCache;
import static org.lwjgl.vulkan.VK13.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK13.vkGetPipelineCacheData;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPipelineCacheCreateInfo;
import org.lwjgl.vulkan.VkPipelineCacheHeaderVersionOne;

/**
 * What the driver has compiled, in a file for each device: a checksum, then the driver's data.
 * Drivers trust that data, so they get it only if it is whole and theirs. A file that cannot be
 * read or written is done without.
 */
final class PipelineCache implements Resource {
  /**
   * Drivers keep the pipelines of shaders that are long gone, so a cache this large starts anew.
   */
  private static final int MOST_BYTES = 64 << 20;

  final long handle;

  /** What the driver was given; empty if the file did not serve. */
  final byte[] loaded;

  private final VkDevice device;
  private final Path file;

  PipelineCache(Gpu gpu, Path folder) {
    device = gpu.device;
    try (MemoryStack stack = MemoryStack.stackPush();
        Arena arena = Arena.ofConfined()) {
      var properties = VkPhysicalDeviceProperties.calloc(stack);
      vkGetPhysicalDeviceProperties(device.getPhysicalDevice(), properties);
      file = folder.resolve("%x-%x".formatted(properties.vendorID(), properties.deviceID()));
      loaded = read(file, headerOf(properties));
      var info = VkPipelineCacheCreateInfo.calloc(stack).sType$Default();
      if (loaded.length > 0) {
        info.pInitialData(arena.allocateFrom(ValueLayout.JAVA_BYTE, loaded).asByteBuffer());
      }
      handle = Results.create("a cache", out -> vkCreatePipelineCache(device, info, null, out));
    }
  }

  @Override
  public void close() {
    byte[] data = data();
    vkDestroyPipelineCache(device, handle, null);
    // A cache only grows, and some drivers list the same pipelines in another order each time.
    if (data.length > loaded.length) {
      try {
        Files.createDirectories(file.resolveSibling(""));
        AtomicFile.write(
            file,
            out -> {
              out.write(ByteBuffer.allocate(Integer.BYTES).putInt(checksum(data)).array());
              out.write(data);
            });
      } catch (IOException | Refusal e) {
        System.getLogger("dev.diorama.pipelines").log(System.Logger.Level.DEBUG, "Not cached", e);
      }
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

  private static byte[] read(Path file, ByteBuffer header) {
    try (InputStream in = Files.newInputStream(file)) {
      ByteBuffer sum = ByteBuffer.wrap(in.readNBytes(Integer.BYTES));
      byte[] data = in.readNBytes(MOST_BYTES);
      boolean serves =
          data.length >= header.limit()
              && header.equals(ByteBuffer.wrap(data, 0, header.limit()))
              && sum.getInt() == checksum(data);
      return serves ? data : new byte[0];
    } catch (IOException absent) {
      return new byte[0];
    }
  }

  static int checksum(byte[] data) {
    CRC32C sum = new CRC32C();
    sum.update(data);
    return (int) sum.getValue();
  }
}
