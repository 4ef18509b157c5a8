package dev.diorama.editor.feature.tiles;

import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.value.RecordType;
import java.util.List;

/** The grid's fields, and the command that paints it. */
public final class TilesFeature {
  public static final ColumnComponent<TileGrid> GRID =
      ColumnComponent.setting("tileGrid", () -> RecordType.of(TileGrid.class));

  public static final Feature FEATURE =
      new Feature(
          "Tiles",
          List.of(GRID, PaintTiles.LAYER),
          TilesFeature::fields,
          List.of(),
          List.of(PaintTiles.class));

  private TilesFeature() {}

  static List<Field<?>> fields() {
    return Field.ofRecord(
        "tiles.",
        EntityType.SETTINGS,
        TileGrid.class,
        FieldAccess.of(GRID, () -> TileGrid.DEFAULT));
  }
}
