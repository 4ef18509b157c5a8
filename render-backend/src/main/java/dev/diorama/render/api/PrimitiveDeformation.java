package dev.diorama.render.api;

import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.column.Ids;

/**
 * How one part of a mesh bends.
 *
 * @param sources for each vertex of the part's geometry, the deformation's vertex that it follows
 */
public record PrimitiveDeformation(Deformation deformation, Ids sources) {
  public PrimitiveDeformation {
    if (sources.stream().anyMatch(vertex -> vertex < 0 || vertex >= deformation.vertexCount())) {
      throw new IllegalArgumentException("a source is no vertex of the deformation");
    }
  }
}
