package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Divides a terrain into square chunks, which are the regions of its recipe. A chunk keeps its
 * triangles when only the looks of the layers change.
 */
final class ChunkPlanner {
  /** These bits of a chunk's hash are for its layers' looks, and the others for its triangles. */
  private static final long LOOK_BITS = 0xffff_ffffL;

  private final Draft draft;
  private final Ground ground;
  private final Terrain terrain;

  /** Of a chunk, in cells. */
  private final int side;

  private final InputHash gridHash;
  private final long looksHash;
  private final GeneratedMeshes out;

  ChunkPlanner(Draft draft, Ground ground) {
    this.draft = draft;
    this.ground = ground;
    terrain = ground.terrain();
    side =
        Math.max(terrain.columns(), terrain.rows()) > Terrain.SMALL_GRID
            ? 2 * TileMap.SIDE
            : TileMap.SIDE;
    gridHash =
        InputHash.START
            .with(terrain.size().x())
            .with(terrain.size().y())
            .with((long) terrain.columns())
            .with((long) terrain.rows())
            .with(terrain.error());
    looksHash = InputHash.START.with(terrain, Terrain.COMPONENT.type(), draft.before()).value();
    out = new GeneratedMeshes(draft, GeneratedMeshes.dielectric("ground", 0.95));
  }

  List<Recipe.Plan> plan() {
    List<Recipe.Plan> plans = new ArrayList<>();
    new GridRange(0, 0, (terrain.columns() - 1) / side, (terrain.rows() - 1) / side)
        .forEach((column, row) -> plans.add(plan(column, row)));
    return plans;
  }

  private Recipe.Plan plan(int column, int row) {
    GridRange range =
        new GridRange(column * side, row * side, (column + 1) * side, (row + 1) * side)
            .within(terrain.points());
    Vector3d origin = new Vector3d(terrain.x(range.firstI()), 0, terrain.z(range.firstJ()));
    Bounds box =
        new Bounds(origin.x, 0, origin.z, terrain.x(range.lastI()), 0, terrain.z(range.lastJ()));
    long id = (long) row << 16 | column;
    long trianglesHash =
        gridHash.with(id).with(ground.hash(box)).with(ground.layersHash(box)).value() & ~LOOK_BITS;
    return new Recipe.Plan(
        id,
        trianglesHash | (looksHash & LOOK_BITS),
        old ->
            Optional.ofNullable(old)
                .filter(region -> (region.inputs() & ~LOOK_BITS) == trianglesHash)
                .flatMap(region -> withNewLooks(region, origin))
                .orElseGet(() ->
                    new ChunkMesher(ground, range, side, origin)
                        .instance(id, "chunk_" + column + "_" + row, out)));
  }

  /** A chunk's old mesh under the layers' present looks, if that mesh lists its bands. */
  private Optional<List<Instance>> withNewLooks(Region old, Vector3dc origin) {
    if (old.variants().isEmpty()) {
      return Optional.empty();
    }
    int mesh = old.variants().getFirst().parts().getFirst().mesh();
    List<SlotLook> looks =
        draft
            .before()
            .model()
            .field(Kind.MESH, mesh)
            .get("extras")
            .get(ChunkMesher.BANDS)
            .elements()
            .stream()
            .map(band -> Band.of(band.index(Band.COUNT, "bands")).look(terrain.layers(), out))
            .toList();
    return looks.isEmpty()
        ? Optional.empty()
        : Optional.of(out.withLooks(old.id(), mesh, origin, looks));
  }
}
