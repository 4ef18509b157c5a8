package dev.diorama.editor.feature.tiles;

import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.feature.tiles.TileGrid.Cell;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

@Doc(
    "Puts a model in cells of the tile grid, its own pivot on the working plane, or on the ground tile that is there. A tile of the same layer is replaced, unless it is locked.")
public record PaintTiles(
    @Doc(required = true) List<Cell> cells,
    @Doc("If left out, the tiles are erased.") @Ref(model = true) int model,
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
  public static final int ERASE = -1;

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

  public PaintTiles(List<Cell> cells, int model, double turn) {
    this(cells, model, turn, Layer.AUTO, false);
  }

  @Override
  public String label() {
    return model == ERASE ? "Erase tiles" : "Paint tiles";
  }

  @Override
  public void apply(Draft draft) {
    PaintedTiles map = new PaintedTiles(draft, cells);
    Set<Cell> distinct = new LinkedHashSet<>(cells);
    if (model == ERASE) {
      distinct.forEach(cell -> map.erase(cell, layer, connect));
    } else {
      map.paint(
          distinct,
          new TileSet.Tile(draft.before().library().require(model).root(), turn),
          layer,
          connect);
    }
    map.write();
  }
}
