package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * All that makes a graphics pipeline.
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
  /** How a fragment meets what is there. Depth is tested wherever there is a depth attachment. */
  public enum BlendMode {
    /** Replaces the colour and the depth. */
    OPAQUE,
    /** Is solid, whatever the depth was. */
    OPAQUE_NO_DEPTH_TEST,
    /** Is solid, along the edges of triangles only. */
    WIREFRAME,
    /** Is solid, and pushed back by its slope so that it does not shade itself. */
    SHADOW_DEPTH,
    /** Multiplies the alpha that is there by its own, and leaves the colour. */
    MULTIPLY_ALPHA,
    /** Where something was drawn, takes its alpha's share out of its colour, and replaces alpha. */
    DARKEN_BY_ALPHA,
    /** Lays premultiplied colour over it. */
    PREMULTIPLIED,
    /** Is blended, and yields to surfaces at the same depth. */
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

  /** For {@link CommandEncoder#drawScreen}. */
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
