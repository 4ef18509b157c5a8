package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import org.joml.Vector2dc;

@Doc(
    "Paints one of a terrain's layers over what the rules put there, with a round brush that touches it once at each point.")
public record PaintTerrain(
    @Doc(required = true) @Ref int node,
    @Doc(value = "Its number, from 1. With 0, the paint is erased.", min = 0, max = Layer.MAX_COUNT)
        int layer,
    @Doc(value = "In the terrain's space.", required = true) List<Vector2dc> points,
    @Doc(unit = "m", min = 0.001, max = 100_000, otherwise = "10") double radius,
    @Doc(min = 0, max = 1, otherwise = "1") double strength)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Terrain terrain = Terrain.require(draft.before(), node);
    if (layer > terrain.layers().size()) {
      throw new Refusal(
          "%s has no layer %d. Add it first.".formatted(NodeNames.of(draft.before(), node), layer));
    }
    TileMap.Editor paint = Ground.tiles(Terrain.PAINT, draft.before(), node).edit(Long.BYTES);
    for (Vector2dc point : points) {
      RoundBrush tip = new RoundBrush(terrain, point, radius);
      tip.range()
          .forEach((i, j) ->
              paint.putLong(
                  i,
                  j,
                  painted(paint.getLong(i, j), strength * Math.min(2 * tip.falloff(i, j), 1))));
    }
    Terrain.PAINT.set(draft, node, paint.build());
  }

  private long painted(long weights, double share) {
    long next = 0;
    for (int each = 0; each < Layer.MAX_COUNT; each++) {
      next |=
          Math.round(
                  ((weights >>> (8 * each)) & 255) * (1 - share)
                      + (each == layer - 1 ? 255 * share : 0))
              << (8 * each);
    }
    return next;
  }
}
