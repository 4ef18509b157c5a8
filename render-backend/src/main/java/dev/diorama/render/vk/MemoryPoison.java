package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/**
 * Memory poisoning: under validation, whatever has undefined contents is filled with garbage. Fresh
 * memory is mostly zero and reused memory holds the last frame, and both would hide a read of what
 * was never written. Without validation it does nothing.
 */
public final class MemoryPoison {
  /** Far outside any buffer as an index, and huge as a float or as two halves. */
  static final int WORD = 0x79ee7aa4;

  private final Gpu gpu;
  private final boolean enabled;

  MemoryPoison(Gpu gpu, boolean enabled) {
    this.gpu = gpu;
    this.enabled = enabled;
  }

  public boolean isEnabled() {
    return enabled;
  }

  public void fill(MemorySegment memory) {
    if (enabled) {
      for (long at = 0; at + Integer.BYTES <= memory.byteSize(); at += Integer.BYTES) {
        memory.set(ValueLayout.JAVA_INT_UNALIGNED, at, WORD);
      }
    }
  }

  /** Poisons a range of a device buffer, once the work recorded so far has run. */
  public void fill(GpuBuffer buffer, long offset, long bytes) {
    if (enabled && bytes >= Integer.BYTES) {
      barrier(buffer);
      vkCmdFillBuffer(gpu.commands().buffer, buffer.handle, offset, bytes & -Integer.BYTES, WORD);
      barrier(buffer);
    }
  }

  /**
   * Poisons a render target. Its depth becomes the nearest, which hides all that is drawn later.
   */
  public void fill(GpuImage image) {
    if (!enabled) {
      return;
    }
    image.transition(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkCommandBuffer commands = gpu.commands().buffer;
      var range = VkImageSubresourceRange.calloc(stack);
      image.allLevels(range);
      int layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
      if (image.isDepth()) {
        vkCmdClearDepthStencilImage(
            commands, image.handle, layout, VkClearDepthStencilValue.calloc(stack).depth(1), range);
      } else {
        var magenta = VkClearColorValue.calloc(stack).float32(stack.floats(1000, 0, 1000, 1));
        vkCmdClearColorImage(commands, image.handle, layout, magenta, range);
      }
    }
    image.transition(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  }

  /** Covers this buffer alone, so that a barrier that another one lacks is still reported. */
  private void barrier(GpuBuffer buffer) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var barrier =
          VkBufferMemoryBarrier2.calloc(1, stack)
              .sType$Default()
              .srcStageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)
              .srcAccessMask(VK_ACCESS_2_MEMORY_WRITE_BIT)
              .dstStageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)
              .dstAccessMask(VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT)
              .buffer(buffer.handle)
              .size(VK_WHOLE_SIZE);
      vkCmdPipelineBarrier2(
          gpu.commands().buffer,
          VkDependencyInfo.calloc(stack).sType$Default().pBufferMemoryBarriers(barrier));
    }
  }
}
