package dev.diorama.render.api;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.assets.mesh.LightmapUvs;
import java.util.List;

/** Baked light, and the instances that have lightmaps in it. */
public record BakeResult(BakedLight light, List<Unwrap> unwraps) {
  /**
   * The lightmap UVs of each primitive of a mesh, and the instances that share them.
   *
   * @param places for each instance, the texel at which its UVs are 0: X in the lower half, and Y
   *     in the upper
   */
  public record Unwrap(List<LightmapUvs> primitives, Ids instances, Ids places) {}
}
