package dev.diorama.editor.feature.tiles;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.feature.recipe.HashRandom;
import dev.diorama.editor.feature.tiles.TileGrid.Cell;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;

@Doc(
    "Puts a model in cells of the tile grid, its own pivot on the working plane, or on the ground tile that is there. A tile of the same layer is replaced, unless it is locked.")
public record PaintTiles(
    @Doc(required = true) List<Cell> cells,
    @Doc(
            "One model, or several to mix at random: the same list always gives a cell the same one. If left out, the tiles are erased.")
        @Ref(model = true)
        Ids model,
    @Doc(value = "About the Y axis.", unit = "°", otherwise = "0") double turn,
    @Doc(
            value =
                "With `auto`, a model that fills a cell is ground, one that spans it is a wall, and any other a prop; and erasing takes a cell's top layer.",
            otherwise = "\"auto\"")
        Layer layer,
    @Doc(
            "Whether streets, fences and the like take the straight, corner, T or crossing piece that joins their neighbours.")
        boolean connect)
    implements Edit {

  /** A cell holds one tile of each. */
  public enum Layer {
    AUTO,
    GROUND,
    WALLS,
    PROPS
  }

  /** On a tile that is no ground. */
  static final ColumnComponent<Layer> LAYER =
      new ColumnComponent<>(
          EntityType.NODE, "layer", () -> ChoiceType.of(Layer.class), Component.Scope.COPIED);

  /** Paints these models, or with none erases. */
  public PaintTiles(List<Cell> cells, int... models) {
    this(cells, Ids.of(models), 0, Layer.AUTO, false);
  }

  @Override
  public String label() {
    return model.isEmpty() ? "Erase tiles" : "Paint tiles";
  }

  @Override
  public void apply(Draft draft) {
    PaintedTiles tiles = new PaintedTiles(draft, cells);
    List<TileSet.Tile> choices =
        model.stream()
            .mapToObj(id -> new TileSet.Tile(draft.before().library().require(id).root(), turn))
            .toList();
    for (Cell cell : cells) {
      if (choices.isEmpty()) {
        tiles.erase(cell, layer, connect);
      } else {
        double roll = new HashRandom(0).of(cell.along()).of(cell.row()).roll(0);
        tiles.paint(cell, choices.get((int) (roll * choices.size())), layer, connect);
      }
    }
    tiles.write();
  }
}
