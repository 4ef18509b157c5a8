package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import java.util.Comparator;
import java.util.List;

/**
 * The pipeline state that primitives must have in common, apart from mirroring, to share a draw
 * call. The rest of a material is data.
 *
 * @param allAttributes whether the geometry needs the shader variant that reads every attribute
 */
public record DrawState(
    AlphaMode alphaMode,
    Topology topology,
    boolean allAttributes,
    ShaderVariant variant,
    boolean doubleSided) {
  /** Opaque before masked, which costs more per pixel. Lines and points come after their faces. */
  static final Comparator<DrawState> ORDER =
      Comparator.comparing(DrawState::alphaMode)
          .thenComparing(DrawState::topology, Comparator.reverseOrder())
          .thenComparing(DrawState::allAttributes)
          .thenComparing(DrawState::variant)
          .thenComparing(DrawState::doubleSided);

  public RenderLayer layer() {
    if (alphaMode != AlphaMode.BLEND) {
      return RenderLayer.OPAQUE;
    }
    return switch (topology) {
      case POINTS -> RenderLayer.BLENDED_POINTS;
      case LINES -> RenderLayer.BLENDED_LINES;
      case TRIANGLES -> RenderLayer.BLENDED_TRIANGLES;
    };
  }

  public boolean isTransmissive() {
    return variant == ShaderVariant.TRANSMISSIVE;
  }

  /**
   * A visibility buffer keeps one triangle for each sample, which must hide all that is behind it.
   */
  boolean isComputeRasterizable() {
    return topology == Topology.TRIANGLES && alphaMode != AlphaMode.BLEND && !isTransmissive();
  }

  /** A state whose shader can draw every compute-rasterised primitive of these groups. */
  public static DrawState forComputeRasterizer(List<DrawBatches.Group> groups) {
    List<DrawState> states =
        groups.stream()
            .map(DrawBatches.Group::state)
            .filter(DrawState::isComputeRasterizable)
            .toList();
    return new DrawState(
        states.stream().anyMatch(state -> state.alphaMode == AlphaMode.MASK)
            ? AlphaMode.MASK
            : AlphaMode.OPAQUE,
        Topology.TRIANGLES,
        states.stream().anyMatch(DrawState::allAttributes),
        states.stream()
            .map(DrawState::variant)
            .max(Comparator.naturalOrder())
            .orElse(ShaderVariant.BASIC),
        true);
  }

  /** The constants of surface.glsl and pbr-material.glsl, in the order of their ids. */
  public List<Boolean> specialization(boolean blended, boolean lavapipe, boolean lit) {
    return List.of(
        lit,
        alphaMode == AlphaMode.MASK,
        blended,
        allAttributes,
        topology == Topology.POINTS,
        lavapipe,
        lit && variant.includes(ShaderVariant.TEXTURED),
        lit && variant.includes(ShaderVariant.EXTENDED));
  }

  public boolean castsShadow() {
    return topology == Topology.TRIANGLES && !isTransmissive();
  }
}
