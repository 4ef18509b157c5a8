package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

@Doc("Shapes a terrain with a round brush, which touches it once at each point.")
public record Sculpt(
    @Doc(required = true) @Ref int node,
    @Doc(otherwise = "\"raise\"") Stroke brush,
    @Doc(value = "In the terrain's space. A ramp runs from the first to the last.", required = true)
        List<Vector2dc> points,
    @Doc(unit = "m", min = 0.001, max = 100_000, otherwise = "10") double radius,
    @Doc(
            value =
                "At 1, a touch raises its middle by a tenth of the radius, or flattens or smooths it fully.",
            min = 0,
            max = 1,
            otherwise = "0.5")
        double strength,
    @Doc(
            value = "What `flatten` levels to. If left out, the height at the first point.",
            unit = "m",
            min = -100_000,
            max = 100_000)
        @Nullable Double height)
    implements Edit {
  /** What a touch does. */
  public enum Stroke {
    RAISE,
    LOWER,
    SMOOTH,
    FLATTEN,
    RAMP,
    ROUGHEN
  }

  /** Gives a point's height under the middle of a touch. */
  @FunctionalInterface
  private interface Target {
    double at(int i, int j, double own);
  }

  @Override
  public void apply(Draft draft) {
    Terrain terrain = Terrain.require(draft.before(), node);
    if (points.isEmpty()) {
      return;
    }
    TileMap tiles = Ground.tiles(Terrain.HEIGHTS, draft.before(), node);
    Heightfield before = Heightfield.sculpted(terrain, tiles);
    TileMap.Editor heights = tiles.edit(Float.BYTES);
    double level =
        Objects.requireNonNullElse(
            height, before.height(points.getFirst().x(), points.getFirst().y()));
    double rise = radius / 10;
    switch (brush) {
      case RAISE -> touch(terrain, heights, (_, _, own) -> own + rise);
      case LOWER -> touch(terrain, heights, (_, _, own) -> own - rise);
      case FLATTEN -> touch(terrain, heights, (_, _, _) -> level);
      case SMOOTH -> touch(terrain, heights, (i, j, _) -> mean(terrain, heights, i, j));
      case ROUGHEN ->
          touch(
              terrain,
              heights,
              (i, j, own) ->
                  own
                      + rise
                          / 2
                          * Noise.octaves(
                              2.5 * terrain.x(i) / radius, 2.5 * terrain.z(j) / radius, 3, 5));
      case RAMP -> ramp(before, heights);
    }
    Terrain.HEIGHTS.set(draft, node, heights.build());
  }

  private void touch(Terrain terrain, TileMap.Editor heights, Target target) {
    for (Vector2dc point : points) {
      RoundBrush tip = new RoundBrush(terrain, point, radius);
      GridRange range = tip.range();
      float[] next = new float[range.size()];
      range.forEach((i, j) -> {
        float own = heights.getFloat(i, j);
        double share = strength * tip.falloff(i, j);
        next[range.index(i, j)] =
            share > 0 ? (float) (own + (target.at(i, j, own) - own) * share) : own;
      });
      range.forEach((i, j) -> heights.putFloat(i, j, next[range.index(i, j)]));
    }
  }

  /** Of the next points, and of four an eighth of the radius away. */
  private double mean(Terrain terrain, TileMap.Editor heights, int i, int j) {
    int far = Math.clamp(Math.round(radius / 8 / terrain.cell()), 1, Terrain.MAX_CELLS);
    double sum = 0;
    for (int dj = -1; dj <= 1; dj++) {
      for (int di = -1; di <= 1; di++) {
        int step = di * dj == 0 ? 1 : far;
        sum +=
            heights.getFloat(
                Math.clamp(i + (long) di * step, 0, terrain.columns()),
                Math.clamp(j + (long) dj * step, 0, terrain.rows()));
      }
    }
    return sum / 9;
  }

  /** Its bed is as wide as the radius, with a shoulder of half that on each side. */
  private void ramp(Heightfield before, TileMap.Editor heights) {
    Terrain terrain = before.terrain();
    Vector2dc from = points.getFirst();
    Vector2dc to = points.getLast();
    Vector2d way = to.sub(from, new Vector2d());
    double low = before.height(from.x(), from.y());
    double high = before.height(to.x(), to.y());
    terrain
        .under(RoundBrush.reach(from, radius).union(RoundBrush.reach(to, radius)))
        .forEach((i, j) -> {
          Vector2d offset = new Vector2d(terrain.x(i), terrain.z(j)).sub(from);
          double t = Math.clamp(offset.dot(way) / Math.max(way.lengthSquared(), 1e-12), 0, 1);
          float own = heights.getFloat(i, j);
          heights.putFloat(
              i,
              j,
              (float)
                  (own
                      + (low + (high - low) * t - own)
                          * Noise.smoothstep(2 - 2 * offset.fma(-t, way).length() / radius)));
        });
  }
}
