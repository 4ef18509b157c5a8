package dev.diorama.render.api;

import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.column.Ids;

/**
 * The skinning weights and morph targets of one primitive.
 *
 * @param sources for each vertex of the primitive's geometry, its index in the deformation
 */
public record PrimitiveDeformation(Deformation deformation, Ids sources) {
  public PrimitiveDeformation {
    if (sources.stream().anyMatch(vertex -> vertex < 0 || vertex >= deformation.vertexCount())) {
      throw new IllegalArgumentException("a source is no vertex of the deformation");
    }
  }
}
