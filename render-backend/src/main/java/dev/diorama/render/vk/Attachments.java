package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_UNDEFINED;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The attachments of a render pass.
 *
 * @param resolved takes the average of a multisampled {@code colour} or, if it is for depths, the
 *     first sample of {@code depth}
 * @param clear whether to start from zero, which is transparent and, for reversed depth, farthest
 */
public record Attachments(
    @Nullable GpuImage colour,
    @Nullable GpuImage depth,
    @Nullable GpuImage resolved,
    boolean clear) {
  /** As much of the attachments as a pipeline depends on. */
  public record Formats(int colour, int depth, int samples) {}

  public Formats formats() {
    return new Formats(
        colour == null ? VK_FORMAT_UNDEFINED : colour.description().format(),
        depth == null ? VK_FORMAT_UNDEFINED : depth.description().format(),
        description().samples());
  }

  GpuImage.Description description() {
    return Objects.requireNonNull(colour == null ? depth : colour).description();
  }
}
