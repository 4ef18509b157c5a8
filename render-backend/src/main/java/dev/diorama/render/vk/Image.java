package dev.diorama.render.vk;

import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;
import static org.lwjgl.vulkan.VK13.VK_ERROR_OUT_OF_DEVICE_MEMORY;
import static org.lwjgl.vulkan.VK13.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK13.vkCmdCopyImage;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.render.Mipmaps;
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
public final class Image implements Resource {
  /** What an image is like. */
  public record Shape(int width, int height, int format, int levels, int samples, int usage) {}

  private static final int TEXTURE_USAGE =
      VK_IMAGE_USAGE_SAMPLED_BIT
          | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
          | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  final long handle;
  final long view;
  private final Gpu gpu;
  private final Shape shape;
  private final long allocation;
  private int layout = VK_IMAGE_LAYOUT_UNDEFINED;

  Image(Gpu gpu, Shape shape) {
    this(gpu, shape, 1);
  }

  /**
   * One whose sides are rounded up to a multiple of {@code grain}. Only its shape's part is ever
   * drawn or copied, so a shader must fetch it by texel, and not ask for its size.
   */
  public Image(Gpu gpu, Shape shape, int grain) {
    this.gpu = gpu;
    this.shape = shape;
    if (Math.max(shape.width(), shape.height()) > gpu.limits().imageSide()) {
      throw new Refusal(
          "%dx%d pixels are too many: the graphics device's limit is %d a side."
              .formatted(shape.width(), shape.height(), gpu.limits().imageSide()));
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkImageCreateInfo.calloc(stack)
              .sType$Default()
              .imageType(VK_IMAGE_TYPE_2D)
              .format(shape.format())
              .extent(extent ->
                  extent.set(padded(shape.width(), grain), padded(shape.height(), grain), 1))
              .mipLevels(shape.levels())
              .arrayLayers(1)
              .samples(shape.samples())
              .usage(shape.usage());
      // Textures stop at the budget, which leaves room to go on drawing frames.
      boolean texture = shape.usage() == TEXTURE_USAGE;
      var place =
          VmaAllocationCreateInfo.calloc(stack)
              .usage(VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE)
              .flags(texture ? VMA_ALLOCATION_CREATE_WITHIN_BUDGET_BIT : 0);
      LongBuffer image = stack.mallocLong(1);
      PointerBuffer memory = stack.mallocPointer(1);
      VmaAllocationInfo placed = VmaAllocationInfo.malloc(stack);
      int result = vmaCreateImage(gpu.memory().allocator, info, place, image, memory, placed);
      if (texture && result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        gpu.memory().ranOut();
      }
      Results.check(result, "hold " + shape.width() + "x" + shape.height() + " pixels");
      handle = image.get(0);
      allocation = memory.get(0);
      var viewInfo =
          VkImageViewCreateInfo.calloc(stack)
              .sType$Default()
              .image(handle)
              .viewType(VK_IMAGE_VIEW_TYPE_2D)
              .format(shape.format())
              .subresourceRange(this::whole);
      if (shape.format() == VK_FORMAT_BC4_UNORM_BLOCK) {
        viewInfo.components().g(VK_COMPONENT_SWIZZLE_R).b(VK_COMPONENT_SWIZZLE_R);
      }
      view = Results.create("a view", out -> vkCreateImageView(gpu.device, viewInfo, null, out));
      gpu.memory().allocated(this, placed);
    }
  }

  public Shape shape() {
    return shape;
  }

  /** A new image that holds these pixels, ready for sampling. */
  public static Image of(Gpu gpu, Mipmaps pixels) {
    List<Blob> levels = pixels.levels();
    Buffer staging = gpu.stage(pixels.bytes());
    var image =
        new Image(
            gpu,
            new Shape(
                pixels.width(), pixels.height(), pixels.format(), levels.size(), 1, TEXTURE_USAGE));
    image.moveTo(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var regions = VkBufferImageCopy.calloc(levels.size(), stack);
      long offset = 0;
      for (int level = 0; level < levels.size(); level++) {
        staging
            .mapped()
            .asSlice(offset)
            .copyFrom(MemorySegment.ofBuffer(levels.get(level).buffer()));
        image.cover(level, regions.get(level).bufferOffset(offset));
        offset += levels.get(level).size();
      }
      vkCmdCopyBufferToImage(
          gpu.commands().buffer, staging.handle, image.handle, image.layout, regions);
    }
    image.moveTo(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    return image;
  }

  /** A new texture like this one, without so many of its finest levels. */
  public Image withoutFinest(int count) {
    var rest =
        new Image(
            gpu,
            new Shape(
                width(count),
                height(count),
                shape.format(),
                shape.levels() - count,
                1,
                TEXTURE_USAGE));
    moveTo(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    rest.moveTo(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var regions = VkImageCopy.calloc(rest.shape.levels(), stack);
      for (int level = 0; level < rest.shape.levels(); level++) {
        VkImageCopy region = regions.get(level);
        region.srcSubresource().set(aspect(), count + level, 0, 1);
        region.dstSubresource().set(aspect(), level, 0, 1);
        region.extent().set(rest.width(level), rest.height(level), 1);
      }
      vkCmdCopyImage(gpu.commands().buffer, handle, layout, rest.handle, rest.layout, regions);
    }
    rest.moveTo(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    return rest;
  }

  /** Fills so many columns, from the given one, with the pixels at the start of a buffer. */
  public void upload(Buffer pixels, int left, int width) {
    moveTo(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var region = VkBufferImageCopy.calloc(1, stack);
      cover(0, region.get(0));
      region.imageOffset().x(left);
      region.imageExtent().width(width);
      vkCmdCopyBufferToImage(gpu.commands().buffer, pixels.handle, handle, layout, region);
    }
  }

  /** Fills the first level from another image, and each further one from the one before it. */
  public void shrinkFrom(Image source) {
    source.moveTo(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    forget();
    for (int level = 0; level < shape.levels(); level++) {
      moveTo(VK_IMAGE_LAYOUT_GENERAL);
      Image from = level == 0 ? source : this;
      int before = Math.max(level - 1, 0);
      try (MemoryStack stack = MemoryStack.stackPush()) {
        var blit = VkImageBlit.calloc(1, stack);
        blit.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, before, 0, 1);
        blit.srcOffsets(1).set(from.width(before), from.height(before), 1);
        blit.dstSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1);
        blit.dstOffsets(1).set(width(level), height(level), 1);
        vkCmdBlitImage(
            gpu.commands().buffer,
            from.handle,
            from.layout,
            handle,
            layout,
            blit,
            VK_FILTER_LINEAR);
      }
    }
  }

  boolean isDepth() {
    return (shape.usage() & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  }

  /** Lets the next move drop the contents. */
  void forget() {
    layout = VK_IMAGE_LAYOUT_UNDEFINED;
  }

  /** Orders all earlier use of the image before all later use. */
  void moveTo(int next) {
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
              .subresourceRange(this::whole);
      vkCmdPipelineBarrier2(
          gpu.commands().buffer,
          VkDependencyInfo.calloc(stack).sType$Default().pImageMemoryBarriers(barrier));
    }
    layout = next;
  }

  @Override
  public void close() {
    gpu.memory().freed(this);
    vkDestroyImageView(gpu.device, view, null);
    vmaDestroyImage(gpu.memory().allocator, handle, allocation);
  }

  @Override
  public String toString() {
    return shape.width() + "x" + shape.height() + " image";
  }

  void whole(VkImageSubresourceRange range) {
    range.set(aspect(), 0, shape.levels(), 0, 1);
  }

  private int aspect() {
    return isDepth() ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  }

  private void cover(int level, VkBufferImageCopy region) {
    region.imageSubresource().set(aspect(), level, 0, 1);
    region.imageExtent().set(width(level), height(level), 1);
  }

  private int padded(int side, int grain) {
    return Math.min(Math.ceilDiv(side, grain) * grain, gpu.limits().imageSide());
  }

  private int width(int level) {
    return Math.max(shape.width() >> level, 1);
  }

  private int height(int level) {
    return Math.max(shape.height() >> level, 1);
  }
}
