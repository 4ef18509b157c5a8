package dev.diorama.render.vk;

import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.*;

/** A 2D image and its view. It remembers the layout in which recorded work leaves it. */
public final class Image implements Resource {
  /** What an image is like. */
  public record Shape(int width, int height, int format, int levels, int samples, int usage) {}

  final long handle;
  final long view;
  private final Gpu gpu;
  private final Shape shape;
  private final long allocation;
  private int layout = VK_IMAGE_LAYOUT_UNDEFINED;

  public Image(Gpu gpu, Shape shape) {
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
              .extent(extent -> extent.set(shape.width(), shape.height(), 1))
              .mipLevels(shape.levels())
              .arrayLayers(1)
              .samples(shape.samples())
              .usage(shape.usage());
      // Textures stop at the budget, which leaves room to go on drawing frames.
      boolean texture = (shape.usage() & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0;
      var place =
          VmaAllocationCreateInfo.calloc(stack)
              .usage(VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE)
              .flags(texture ? VMA_ALLOCATION_CREATE_WITHIN_BUDGET_BIT : 0);
      LongBuffer image = stack.mallocLong(1);
      PointerBuffer memory = stack.mallocPointer(1);
      VmaAllocationInfo placed = VmaAllocationInfo.malloc(stack);
      Results.check(
          vmaCreateImage(gpu.memory().allocator, info, place, image, memory, placed),
          "hold " + shape.width() + "x" + shape.height() + " pixels");
      handle = image.get(0);
      allocation = memory.get(0);
      var viewInfo =
          VkImageViewCreateInfo.calloc(stack)
              .sType$Default()
              .image(handle)
              .viewType(VK_IMAGE_VIEW_TYPE_2D)
              .format(shape.format())
              .subresourceRange(this::whole);
      view = Results.create("a view", out -> vkCreateImageView(gpu.device, viewInfo, null, out));
      gpu.memory().allocated(this, placed);
    }
  }

  public Shape shape() {
    return shape;
  }

  /** Fills the levels from four-byte pixels that follow each other, ready for sampling. */
  public void upload(Buffer pixels) {
    VkCommandBuffer commands = gpu.commands().buffer;
    moveTo(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdCopyBufferToImage(commands, pixels.handle, handle, layout, levels(stack));
    }
    moveTo(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
  }

  /** Copies four-byte pixels to the start of a buffer. */
  public void download(Buffer pixels) {
    moveTo(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdCopyImageToBuffer(gpu.commands().buffer, handle, layout, pixels.handle, levels(stack));
    }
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

  private void whole(VkImageSubresourceRange range) {
    boolean depth = (shape.usage() & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    range.set(
        depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, shape.levels(), 0, 1);
  }

  private VkBufferImageCopy.Buffer levels(MemoryStack stack) {
    var regions = VkBufferImageCopy.calloc(shape.levels(), stack);
    long offset = 0;
    for (int level = 0; level < shape.levels(); level++) {
      int width = Math.max(shape.width() >> level, 1);
      int height = Math.max(shape.height() >> level, 1);
      VkBufferImageCopy region = regions.get(level).bufferOffset(offset);
      region.imageSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1);
      region.imageExtent().set(width, height, 1);
      offset += 4L * width * height;
    }
    return regions;
  }
}
