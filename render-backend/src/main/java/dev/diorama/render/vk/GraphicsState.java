package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * The description of a graphics pipeline, and its key in {@link Pipelines}.
 *
 * @param specialization the shaders' specialisation constants, by id
 * @param streams the vertex stream and then the instance stream, or none
 */
public record GraphicsState(
    Shader vertex,
    Shader fragment,
    List<Boolean> specialization,
    List<VertexStream> streams,
    int topology,
    BlendMode blendMode,
    Attachments.Formats formats) {
  /** The blend, depth and polygon state. Depth is tested wherever there is a depth attachment. */
  public enum BlendMode {
    /** Replaces the colour and the depth. */
    OPAQUE,
    /** Replaces the colour and the depth, whatever the depth was. */
    OPAQUE_NO_DEPTH_TEST,
    /** Opaque, along the edges of triangles only. */
    WIREFRAME,
    /** Opaque, with a slope-scaled depth bias against shadow acne. */
    SHADOW_DEPTH,
    /** Multiplies the destination's alpha by the source's, and leaves the colour. */
    MULTIPLY_ALPHA,
    /**
     * Where something was drawn, multiplies its colour by one minus its alpha, and replaces alpha.
     */
    DARKEN_BY_ALPHA,
    /** Premultiplied alpha blending. */
    PREMULTIPLIED,
    /** The same, with a depth bias that loses against coplanar surfaces. */
    PREMULTIPLIED_BIASED;

    boolean writesDepth() {
      return this == OPAQUE
          || this == OPAQUE_NO_DEPTH_TEST
          || this == WIREFRAME
          || this == SHADOW_DEPTH;
    }
  }

  /** Attributes that follow each other with no gap. Locations count on through the streams. */
  public record VertexStream(List<Attribute> attributes) {
    public int stride() {
      return attributes.stream().mapToInt(Attribute::bytes).sum();
    }
  }

  /** One input of the vertex shader. */
  public record Attribute(int format, int bytes) {}

  /** For {@link CommandEncoder#drawFullscreen}. */
  public static GraphicsState fullscreen(
      Shader vertex,
      Shader fragment,
      BlendMode blendMode,
      Attachments on,
      Boolean... specialization) {
    return new GraphicsState(
        vertex,
        fragment,
        List.of(specialization),
        List.of(),
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        blendMode,
        on.formats());
  }
}
