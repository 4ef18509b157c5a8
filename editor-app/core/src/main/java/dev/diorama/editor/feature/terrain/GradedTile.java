package dev.diorama.editor.feature.terrain;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One tile of a terrain's heights, after its earthworks have cut and filled it.
 *
 * @param hash of all that it was made from
 * @param verges for each point, from 0 far from any earthwork to 1 on one
 */
@SuppressWarnings("ArrayRecordComponent")
record GradedTile(long hash, float[] heights, float[] verges) {
  /**
   * A stretch, and the grid points that it reaches.
   *
   * @param earthwork the index of its earthwork among the terrain's
   * @param weight see {@link Earthwork#weight}
   */
  record PlacedStretch(int earthwork, double weight, Earthwork.Stretch stretch, GridRange range) {}

  /** For each point of a tile, the level of one earthwork's nearest stretch, if any reaches it. */
  private record NearestLevels(double weight, Earthwork.@Nullable Level[] levels) {}

  /**
   * Where earthworks meet, the height is a weighted mean of theirs, in which each prevails near
   * itself. That is what joins roads.
   */
  static GradedTile of(
      Heightfield sculpted, GridRange tile, List<PlacedStretch> stretches, long hash) {
    NearestLevels[] earthworks = nearestLevels(sculpted.terrain(), tile, stretches);
    float[] heights = new float[tile.size()];
    float[] verges = new float[tile.size()];
    double vergeWidth = 2 * Math.max(sculpted.terrain().cell(), 1);
    tile.forEach((i, j) -> {
      int at = tile.index(i, j);
      double share = 0;
      double sum = 0;
      double weights = 0;
      for (NearestLevels earthwork : earthworks) {
        Earthwork.Level level = earthwork.levels[at];
        if (level != null) {
          double squared = level.share() * level.share();
          double weight = earthwork.weight * squared * squared * squared;
          share = Math.max(share, level.share());
          sum += weight * level.height();
          weights += weight;
          verges[at] = Math.max(verges[at], (float) Math.min(1 - level.distance() / vergeWidth, 1));
        }
      }
      float own = sculpted.sample(i, j);
      heights[at] = weights > 0 ? (float) (own + (sum / weights - own) * share) : own;
    });
    return new GradedTile(hash, heights, verges);
  }

  /** In the order of the earthworks. */
  private static NearestLevels[] nearestLevels(
      Terrain terrain, GridRange tile, List<PlacedStretch> stretches) {
    Map<Integer, NearestLevels> byEarthwork = new TreeMap<>();
    for (PlacedStretch each : stretches) {
      NearestLevels nearest =
          byEarthwork.computeIfAbsent(
              each.earthwork,
              _ -> new NearestLevels(each.weight, new Earthwork.Level[tile.size()]));
      each.range
          .within(tile)
          .forEach((i, j) -> {
            Earthwork.Level level = each.stretch.levels().at(terrain.x(i), terrain.z(j));
            Earthwork.Level known = nearest.levels[tile.index(i, j)];
            if (level.share() > 0 && (known == null || level.distance() < known.distance())) {
              nearest.levels[tile.index(i, j)] = level;
            }
          });
    }
    return byEarthwork.values().toArray(NearestLevels[]::new);
  }
}
