package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * All that makes a graphics pipeline.
 *
 * @param switches the shaders' specialisation constants, by id
 * @param streams the vertex stream and then the instance stream, or none
 */
public record Drawing(
    Shader vertex,
    Shader fragment,
    List<Boolean> switches,
    List<Stream> streams,
    int topology,
    Coverage coverage,
    Attachments.Formats formats) {
  /** How a fragment meets what is there. Depth is tested wherever there is a depth attachment. */
  public enum Coverage {
    /** Replaces the colour and the depth. */
    SOLID,
    /** Is solid, whatever the depth was. */
    REPLACES,
    /** Is solid, along the edges of triangles only. */
    WIRE,
    /** Is solid, and pushed back by its slope so that it does not shade itself. */
    SHADOW,
    /** Multiplies the alpha that is there by its own, and leaves the colour. */
    SCALES_ALPHA,
    /** Where something was drawn, takes its alpha's share out of its colour, and replaces alpha. */
    DARKENS,
    /** Lays premultiplied colour over it. */
    BLENDED,
    /** Is blended, and yields to surfaces at the same depth. */
    UNDERLAY;

    boolean writesDepth() {
      return this == SOLID || this == REPLACES || this == WIRE || this == SHADOW;
    }
  }

  /** Attributes that follow each other with no gap. Locations count on through the streams. */
  public record Stream(List<Attribute> attributes) {
    public int stride() {
      return attributes.stream().mapToInt(Attribute::bytes).sum();
    }
  }

  /** One input of the vertex shader. */
  public record Attribute(int format, int bytes) {}

  /** For {@link Commands#drawScreen}. */
  public static Drawing screen(
      Shader vertex, Shader fragment, Coverage coverage, Attachments on, Boolean... switches) {
    return new Drawing(
        vertex,
        fragment,
        List.of(switches),
        List.of(),
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        coverage,
        on.formats());
  }
}
