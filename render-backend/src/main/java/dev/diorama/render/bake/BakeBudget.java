package dev.diorama.render.bake;

import dev.diorama.render.api.BakeQuality;

/**
 * What a bake may spend.
 *
 * @param atlasSide the most texels along a side of the lightmap
 * @param density texels a metre, where they fit
 * @param paths for all texels together
 * @param lampRays a texel's shadow rays
 * @param probes the most light probes
 * @param probePaths for each face of each
 * @param reflectionRows of a room's panorama
 * @param reflectionPaths for each of its pixels
 */
record BakeBudget(
    int atlasSide,
    float density,
    long paths,
    int lampRays,
    int probes,
    int probePaths,
    int reflectionRows,
    int reflectionPaths) {
  static BakeBudget of(BakeQuality quality) {
    return switch (quality) {
      case PREVIEW -> new BakeBudget(256, 5, 300_000, 4, 512, 16, 32, 4);
      case DRAFT -> new BakeBudget(768, 13, 8_000_000, 12, 4096, 32, 64, 8);
      case FINAL -> new BakeBudget(2048, 20, 200_000_000, 32, 16_384, 256, 128, 64);
    };
  }

  int texels() {
    return atlasSide * atlasSide;
  }
}
