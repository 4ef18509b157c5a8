package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/**
 * The attachments that all render passes share: a colour and a depth image for each sample count,
 * as large as the largest pass so far.
 */
final class RenderTargets implements GpuResource {
  static final int HDR = VK_FORMAT_R16G16B16A16_SFLOAT;

  /**
   * The software driver compiles code for each size of image that it reads, and never frees it. So
   * a window that is dragged larger must not pass through every size.
   */
  private static final int SIZE_STEP = 128;

  private record Kind(int format, int samples, int usage) {}

  private final Gpu gpu;
  private final Map<Kind, GpuImage> images = new HashMap<>();

  RenderTargets(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Attachments to match a target, with undefined contents. */
  Attachments attachments(DepthTarget target, boolean coloured) {
    Vector2ic size = target.size();
    GpuImage colour =
        coloured
            ? image(new Kind(HDR, target.samples(), VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT), size)
            : null;
    GpuImage depth =
        image(
            new Kind(
                VK_FORMAT_D32_SFLOAT,
                target.samples(),
                VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT),
            size);
    return new Attachments(colour, depth, size.x(), size.y());
  }

  @Override
  public void close() {
    images.values().forEach(gpu.timeline()::retire);
  }

  private GpuImage image(Kind kind, Vector2ic size) {
    GpuImage image = images.get(kind);
    Vector2i had =
        image == null
            ? new Vector2i()
            : new Vector2i(image.description().width(), image.description().height());
    if (image == null || had.x < size.x() || had.y < size.y()) {
      int usage = kind.usage() | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
      image =
          new GpuImage(
              gpu,
              new GpuImage.Description(
                  padded(had.x, size.x()),
                  padded(had.y, size.y()),
                  kind.format(),
                  1,
                  kind.samples(),
                  usage));
      Optional.ofNullable(images.put(kind, image)).ifPresent(gpu.timeline()::retire);
    }
    gpu.poison().fill(image);
    return image;
  }

  private int padded(int had, int side) {
    return Math.clamp(
        (long) Math.ceilDiv(side, SIZE_STEP) * SIZE_STEP, had, gpu.limits().imageSide());
  }
}
