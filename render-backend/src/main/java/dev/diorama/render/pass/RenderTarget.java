package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.*;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import org.jspecify.annotations.Nullable;

/**
 * A render target, which is recreated whenever another size or format is asked for. Its contents
 * are undefined after each {@code ensure}.
 */
final class RenderTarget implements GpuResource {
  static final int DEPTH = VK_FORMAT_D32_SFLOAT;

  private static final int COLOUR_USAGE =
      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
          | VK_IMAGE_USAGE_SAMPLED_BIT
          | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
          | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  private static final int DEPTH_USAGE =
      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
          | VK_IMAGE_USAGE_SAMPLED_BIT
          | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  /**
   * The software driver compiles code for each size of image that it samples, and never frees it.
   * So a window that is dragged larger must not pass through every size.
   */
  private static final int SIZE_STEP = 128;

  private final Gpu gpu;
  private @Nullable GpuImage image;

  RenderTarget(Gpu gpu) {
    this.gpu = gpu;
  }

  /** To be read by texel: it may be larger than the view. */
  GpuImage ensure(View view, int format, int samples) {
    return ensure(description(view.width(), view.height(), format, 1, samples), SIZE_STEP);
  }

  /** Of exactly this size, to be read through a sampler. */
  GpuImage ensure(int width, int height, int format, int levels) {
    return ensure(description(width, height, format, levels, 1), 1);
  }

  private static GpuImage.Description description(
      int width, int height, int format, int levels, int samples) {
    return new GpuImage.Description(
        width, height, format, levels, samples, format == DEPTH ? DEPTH_USAGE : COLOUR_USAGE);
  }

  private GpuImage ensure(GpuImage.Description description, int sizeStep) {
    if (image == null || !image.description().equals(description)) {
      close();
      image = new GpuImage(gpu, description, sizeStep);
    }
    gpu.poison().fill(image);
    return image;
  }

  @Override
  public void close() {
    if (image != null) {
      gpu.timeline().retire(image);
      image = null;
    }
  }
}
