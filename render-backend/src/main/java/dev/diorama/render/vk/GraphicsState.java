package dev.diorama.render.vk;

import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * The description of a graphics pipeline, and its key in {@link Pipelines}.
 *
 * @param specialization the shaders' specialisation constants, by id
 * @param instanceAttributes they follow each other with no gap. Shaders read all else by address.
 */
public record GraphicsState(
    Shader vertex,
    Shader fragment,
    List<Boolean> specialization,
    List<Attribute> instanceAttributes,
    int topology,
    BlendMode blendMode,
    Attachments.Formats formats) {
  /** The blend, depth and polygon state. Depth is always tested. */
  public enum BlendMode {
    /** Replaces the colour and the depth. */
    OPAQUE,
    /** Opaque, along the edges of triangles only. */
    WIREFRAME,
    /** Opaque, with a slope-scaled depth bias against shadow acne. */
    SHADOW_DEPTH,
    /** Premultiplied alpha blending, which leaves the depth. */
    PREMULTIPLIED
  }

  /** One input of the vertex shader. */
  public record Attribute(int format, int bytes) {}
}
