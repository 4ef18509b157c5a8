package dev.diorama.editor.edit;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.TileGrid;
import dev.diorama.editor.document.TileGrid.Cell;
import dev.diorama.editor.spatial.World;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Puts a model in these cells of the document's grid, its own pivot on the working plane. A tile
 * that stands there at that height is replaced, unless it is locked.
 *
 * @param model a library model's id, or {@link #ERASE}
 * @param turn about the Y axis, in radians
 */
public record PaintTiles(World recent, Collection<Cell> cells, int model, double turn)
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
    World world = recent.update(document);
    TileGrid grid = TileGrid.of(document);
    LibraryModel chosen = model == ERASE ? null : document.library().require(model);
    Quaterniond rotation = new Quaterniond().rotationY(turn);
    Set<Cell> wanted = Set.copyOf(cells);
    Set<Cell> unpainted = new LinkedHashSet<>(cells);
    Bounds reach =
        cells.stream()
            .map(cell -> Bounds.of(grid.centre(cell)))
            .reduce(Bounds.EMPTY, Bounds::union)
            .grown(grid.size(), LEVEL * grid.size());
    world.forEachOriginIn(
        reach,
        node -> {
          Cell cell =
              document.is(Flag.TILE, node) ? grid.cellAt(world.origin(node, new Vector3d())) : null;
          if (cell == null || !wanted.contains(cell)) {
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
      Copier copier = new Copier(draft, document);
      for (Cell cell : unpainted) {
        int tile = copier.place(chosen);
        draft.nodes().setTranslation(tile, grid.centre(cell));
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
