package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import java.util.Comparator;
import java.util.List;

/**
 * What parts must have in common, apart from mirroring, to share a draw call. The rest of a
 * material is data.
 *
 * @param rich whether the geometry needs the shader variant that reads every attribute
 */
public record DrawState(
    AlphaMode alphaMode, Topology topology, boolean rich, Finish finish, boolean doubleSided) {
  /** Opaque before masked, which costs more per pixel. Lines and points come after their faces. */
  static final Comparator<DrawState> ORDER =
      Comparator.comparing(DrawState::alphaMode)
          .thenComparing(DrawState::topology, Comparator.reverseOrder())
          .thenComparing(DrawState::rich)
          .thenComparing(DrawState::finish)
          .thenComparing(DrawState::doubleSided);

  public Layer layer() {
    if (alphaMode != AlphaMode.BLEND) {
      return Layer.SOLID;
    }
    return switch (topology) {
      case POINTS -> Layer.BLENDED_POINTS;
      case LINES -> Layer.BLENDED_LINES;
      case TRIANGLES -> Layer.BLENDED_TRIANGLES;
    };
  }

  public boolean isGlass() {
    return finish == Finish.GLASS;
  }

  /** A speck's nearest triangle must hide all that is behind it. */
  boolean maySpeckle() {
    return topology == Topology.TRIANGLES && alphaMode != AlphaMode.BLEND && !isGlass();
  }

  /** A state whose shader can draw any speck of these groups. */
  public static DrawState anySpeck(List<Batches.Group> groups) {
    List<DrawState> states =
        groups.stream().map(Batches.Group::state).filter(DrawState::maySpeckle).toList();
    return new DrawState(
        states.stream().anyMatch(state -> state.alphaMode == AlphaMode.MASK)
            ? AlphaMode.MASK
            : AlphaMode.OPAQUE,
        Topology.TRIANGLES,
        states.stream().anyMatch(DrawState::rich),
        states.stream().map(DrawState::finish).max(Comparator.naturalOrder()).orElse(Finish.PLAIN),
        true);
  }

  public boolean castsShadow() {
    return topology == Topology.TRIANGLES && !isGlass();
  }
}
