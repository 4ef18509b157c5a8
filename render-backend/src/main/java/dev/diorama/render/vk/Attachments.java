package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import org.jspecify.annotations.Nullable;

/**
 * The attachments of a render pass, which may be larger than the picture that is drawn at their top
 * left.
 */
public record Attachments(@Nullable GpuImage colour, GpuImage depth, int width, int height) {
  /** As much of the attachments as a pipeline depends on. */
  public record Formats(int colour, int depth, int samples) {}

  public Formats formats() {
    return new Formats(
        colour == null ? VK_FORMAT_UNDEFINED : colour.description().format(),
        depth.description().format(),
        depth.description().samples());
  }
}
