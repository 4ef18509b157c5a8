package dev.diorama.render.vk;

import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;
import static org.lwjgl.vulkan.VK13.VK_ERROR_OUT_OF_DEVICE_MEMORY;
import static org.lwjgl.vulkan.VK13.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK13.vkCmdCopyImage;

import dev.diorama.assets.Blob;
import dev.diorama.render.api.Mipmaps;
import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkImageBlit;
import org.lwjgl.vulkan.VkImageCopy;

/** A 2D image and its view. It remembers the layout in which recorded work leaves it. */
public final class GpuImage implements GpuResource {
  /** What an image is created with. */
  public record Description(
      int width, int height, int format, int levels, int samples, int usage) {}

  private static final int TEXTURE_USAGE =
      VK_IMAGE_USAGE_SAMPLED_BIT
          | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
          | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  final long handle;
  final long view;
  private final Gpu gpu;
  private final Description description;
  private final long allocation;
  private int layout = VK_IMAGE_LAYOUT_UNDEFINED;

  public GpuImage(Gpu gpu, Description description) {
    this.gpu = gpu;
    this.description = description;
    gpu.limits().checkImageSize(description.width(), description.height());
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkImageCreateInfo.calloc(stack)
              .sType$Default()
              .imageType(VK_IMAGE_TYPE_2D)
              .format(description.format())
              .extent(extent -> extent.set(description.width(), description.height(), 1))
              .mipLevels(description.levels())
              .arrayLayers(1)
              .samples(description.samples())
              .usage(description.usage());
      // Textures stop at the budget, which leaves room to go on drawing frames.
      boolean texture = description.usage() == TEXTURE_USAGE;
      var allocationOptions =
          VmaAllocationCreateInfo.calloc(stack)
              .usage(VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE)
              .flags(texture ? VMA_ALLOCATION_CREATE_WITHIN_BUDGET_BIT : 0);
      LongBuffer image = stack.mallocLong(1);
      PointerBuffer memory = stack.mallocPointer(1);
      VmaAllocationInfo allocationInfo = VmaAllocationInfo.malloc(stack);
      int result =
          vmaCreateImage(
              gpu.allocator().vma, info, allocationOptions, image, memory, allocationInfo);
      if (texture && result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        gpu.allocator().noteOutOfMemory();
      }
      VkResults.check(
          result, "hold " + description.width() + "x" + description.height() + " pixels");
      handle = image.get(0);
      allocation = memory.get(0);
      var viewInfo =
          VkImageViewCreateInfo.calloc(stack)
              .sType$Default()
              .image(handle)
              .viewType(VK_IMAGE_VIEW_TYPE_2D)
              .format(description.format())
              .subresourceRange(this::allLevels);
      if (description.format() == VK_FORMAT_BC4_UNORM_BLOCK) {
        viewInfo.components().g(VK_COMPONENT_SWIZZLE_R).b(VK_COMPONENT_SWIZZLE_R);
      }
      view = VkResults.create("a view", out -> vkCreateImageView(gpu.device, viewInfo, null, out));
      gpu.allocator().allocated(this, allocationInfo);
    }
  }

  public Description description() {
    return description;
  }

  /** A new image that holds these pixels, ready for sampling. */
  public static GpuImage of(Gpu gpu, Mipmaps pixels) {
    List<Blob> levels = pixels.levels();
    GpuBuffer staging = gpu.stagingBuffer(pixels.bytes());
    var image =
        new GpuImage(
            gpu,
            new Description(
                pixels.width(), pixels.height(), pixels.format(), levels.size(), 1, TEXTURE_USAGE));
    image.transition(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var regions = VkBufferImageCopy.calloc(levels.size(), stack);
      long offset = 0;
      for (int level = 0; level < levels.size(); level++) {
        staging
            .mapped()
            .asSlice(offset)
            .copyFrom(MemorySegment.ofBuffer(levels.get(level).buffer()));
        image.copyRegion(level, regions.get(level).bufferOffset(offset));
        offset += levels.get(level).size();
      }
      vkCmdCopyBufferToImage(
          gpu.commands().buffer, staging.handle, image.handle, image.layout, regions);
    }
    image.transition(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    return image;
  }

  /** A new texture like this one, without so many of its finest levels. */
  public GpuImage withoutTopMips(int count) {
    var rest =
        new GpuImage(
            gpu,
            new Description(
                width(count),
                height(count),
                description.format(),
                description.levels() - count,
                1,
                TEXTURE_USAGE));
    transition(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    rest.transition(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var regions = VkImageCopy.calloc(rest.description.levels(), stack);
      for (int level = 0; level < rest.description.levels(); level++) {
        VkImageCopy region = regions.get(level);
        region.srcSubresource().set(aspect(), count + level, 0, 1);
        region.dstSubresource().set(aspect(), level, 0, 1);
        region.extent().set(rest.width(level), rest.height(level), 1);
      }
      vkCmdCopyImage(gpu.commands().buffer, handle, layout, rest.handle, rest.layout, regions);
    }
    rest.transition(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    return rest;
  }

  /**
   * Fills the first level with the pixels at the start of a buffer, and each further one from the
   * one before it.
   */
  public void uploadWithMips(GpuBuffer pixels) {
    discardContents();
    transition(VK_IMAGE_LAYOUT_GENERAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var region = VkBufferImageCopy.calloc(1, stack);
      copyRegion(0, region.get(0));
      vkCmdCopyBufferToImage(gpu.commands().buffer, pixels.handle, handle, layout, region);
      var blit = VkImageBlit.calloc(1, stack);
      for (int level = 1; level < description.levels(); level++) {
        transition(layout);
        blit.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1);
        blit.srcOffsets(1).set(width(level - 1), height(level - 1), 1);
        blit.dstSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1);
        blit.dstOffsets(1).set(width(level), height(level), 1);
        vkCmdBlitImage(
            gpu.commands().buffer, handle, layout, handle, layout, blit, VK_FILTER_LINEAR);
      }
    }
  }

  boolean isDepth() {
    return (description.usage() & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  }

  /** Lets the next transition discard the contents. */
  void discardContents() {
    layout = VK_IMAGE_LAYOUT_UNDEFINED;
  }

  /** A layout transition, which also orders all earlier use of the image before all later use. */
  void transition(int next) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var barrier =
          VkImageMemoryBarrier2.calloc(1, stack)
              .sType$Default()
              .srcStageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)
              .srcAccessMask(VK_ACCESS_2_MEMORY_WRITE_BIT)
              .dstStageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)
              .dstAccessMask(VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT)
              .oldLayout(layout)
              .newLayout(next)
              .image(handle)
              .subresourceRange(this::allLevels);
      vkCmdPipelineBarrier2(
          gpu.commands().buffer,
          VkDependencyInfo.calloc(stack).sType$Default().pImageMemoryBarriers(barrier));
    }
    layout = next;
  }

  @Override
  public void close() {
    gpu.allocator().freed(this);
    vkDestroyImageView(gpu.device, view, null);
    vmaDestroyImage(gpu.allocator().vma, handle, allocation);
  }

  @Override
  public String toString() {
    return description.width() + "x" + description.height() + " image";
  }

  void allLevels(VkImageSubresourceRange range) {
    range.set(aspect(), 0, description.levels(), 0, 1);
  }

  private int aspect() {
    return isDepth() ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  }

  private void copyRegion(int level, VkBufferImageCopy region) {
    region.imageSubresource().set(aspect(), level, 0, 1);
    region.imageExtent().set(width(level), height(level), 1);
  }

  private int width(int level) {
    return Math.max(description.width() >> level, 1);
  }

  private int height(int level) {
    return Math.max(description.height() >> level, 1);
  }
}
