package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import java.util.Comparator;
import java.util.List;

/**
 * The pipeline state that primitives must have in common to share a draw call. The rest of a
 * material is data.
 *
 * @param allAttributes whether the geometry needs the shader variant that reads every attribute
 */
public record DrawState(
    AlphaMode alphaMode,
    Topology topology,
    boolean allAttributes,
    ShaderVariant variant,
    boolean doubleSided) {
  /** The state of opaque triangles with a basic material. */
  public static final DrawState PLAIN =
      new DrawState(AlphaMode.OPAQUE, Topology.TRIANGLES, false, ShaderVariant.BASIC, true);

  /** Opaque before masked, which costs more per pixel. */
  static final Comparator<DrawState> ORDER =
      Comparator.comparing(DrawState::layer)
          .thenComparing(DrawState::alphaMode)
          .thenComparing(DrawState::allAttributes)
          .thenComparing(DrawState::variant)
          .thenComparing(DrawState::doubleSided);

  public RenderLayer layer() {
    boolean blended = alphaMode == AlphaMode.BLEND;
    return switch (topology) {
      case POINTS -> blended ? RenderLayer.BLENDED_POINTS : RenderLayer.POINTS;
      case LINES -> blended ? RenderLayer.BLENDED_LINES : RenderLayer.LINES;
      case TRIANGLES ->
          blended
              ? RenderLayer.BLENDED_TRIANGLES
              : isTransmissive() ? RenderLayer.TRANSMISSIVE : RenderLayer.OPAQUE;
    };
  }

  /** The constants of surface.glsl and pbr-material.glsl, in the order of their ids. */
  public List<Boolean> specialization(boolean forward, boolean lit) {
    return List.of(
        lit,
        alphaMode == AlphaMode.MASK,
        forward,
        allAttributes,
        topology == Topology.POINTS,
        lit && variant.includes(ShaderVariant.TEXTURED),
        lit && variant.includes(ShaderVariant.EXTENDED));
  }

  public boolean isTransmissive() {
    return variant == ShaderVariant.TRANSMISSIVE;
  }

  /**
   * A state whose shaders can draw this one's primitives and those of another in the same layer.
   */
  DrawState union(DrawState other) {
    return new DrawState(
        other.alphaMode == AlphaMode.MASK ? other.alphaMode : alphaMode,
        topology,
        allAttributes || other.allAttributes,
        variant.includes(other.variant) ? variant : other.variant,
        true);
  }

  /** A state with only what decides which samples are covered, for fewer pipelines. */
  public DrawState coverageOnly() {
    boolean masked = alphaMode == AlphaMode.MASK;
    return new DrawState(
        masked ? alphaMode : AlphaMode.OPAQUE,
        topology,
        masked && allAttributes,
        ShaderVariant.BASIC,
        doubleSided);
  }
}
