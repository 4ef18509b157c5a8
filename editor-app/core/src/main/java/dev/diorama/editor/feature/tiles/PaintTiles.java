package dev.diorama.editor.feature.tiles;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.feature.tiles.TileGrid.Cell;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;

@Doc(
    "Puts a model in cells of the tile grid, its own pivot on the working plane. A tile that stands there is replaced, unless it is locked.")
public record PaintTiles(
    @Doc(required = true) List<Cell> cells,
    @Doc("If left out, the tiles are erased.") @Ref(model = true) int model,
    @Doc(value = "About the Y axis.", unit = "°", otherwise = "0") double turn)
    implements Edit {
  public static final int ERASE = -1;

  /** How far from the working plane a tile counts as on it, in cell sizes. */
  private static final double LEVEL = 0.01;

  @Override
  public String label() {
    return model == ERASE ? "Erase tiles" : "Paint tiles";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    World world = World.of(draft);
    TileGrid grid = TileGrid.of(document);
    LibraryModel chosen = model == ERASE ? null : document.library().require(model);
    Quaterniond rotation = EulerAngles.toRotation(new Vector3d(0, turn, 0));
    Set<Cell> wanted = Set.copyOf(cells);
    Set<Cell> unpainted = new LinkedHashSet<>(cells);
    Bounds reach =
        cells.stream()
            .map(cell -> Bounds.of(grid.centre(cell)))
            .reduce(Bounds.EMPTY, Bounds::union)
            .grown(grid.size(), LEVEL * grid.size());
    world.forEachOriginIn(
        reach,
        Flag.TILE,
        node -> {
          Cell cell = grid.cellAt(world.origin(node, new Vector3d()));
          if (!wanted.contains(cell)) {
            return;
          }
          boolean same =
              chosen != null
                  && document.template(node) == chosen.root()
                  && document.nodes().rotation(node, new Quaterniond()).equals(rotation, 1e-6);
          if (same || world.isLocked(node)) {
            unpainted.remove(cell);
          } else {
            draft.delete(node);
          }
        });
    if (chosen != null && !unpainted.isEmpty()) {
      int layer = layer(draft, world);

      for (Cell cell : unpainted) {
        int tile = draft.placer().place(model);
        draft.nameUniquely(tile, chosen.name());
        draft.nodes().setTranslation(tile, Decimals.round(grid.centre(cell)));
        draft.nodes().setRotation(tile, rotation);
        draft.set(Flag.TILE, tile, true);
        draft.attach(tile, layer);
      }
    }
  }

  /**
   * The group that tiles go in, to keep the tree short. One that was moved or put away gets no
   * more.
   */
  private static int layer(Draft draft, World world) {
    Document document = draft.before();
    int layer =
        document.roots().stream()
            .filter(root ->
                document.is(Flag.TILE_LAYER, root)
                    && world.isShown(root)
                    && !world.isLocked(root)
                    && !document.nodes().hasTransform(root))
            .findFirst()
            .orElseGet(() -> draft.addGroup("tiles", -1));
    draft.set(Flag.TILE_LAYER, layer, true);
    return layer;
  }
}
