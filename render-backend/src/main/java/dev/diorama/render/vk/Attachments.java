package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_UNDEFINED;

import org.jspecify.annotations.Nullable;

/**
 * What a pass draws on.
 *
 * @param resolved takes the average of a multisampled {@code colour}
 * @param clear whether to start from zero, which is transparent and, for reversed depth, farthest
 */
public record Attachments(
    Image colour, @Nullable Image depth, @Nullable Image resolved, boolean clear) {
  /** As much of the attachments as a pipeline depends on. */
  public record Formats(int colour, int depth, int samples) {}

  public Formats formats() {
    return new Formats(
        colour.shape().format(),
        depth == null ? VK_FORMAT_UNDEFINED : depth.shape().format(),
        colour.shape().samples());
  }
}
