package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The recipe of a terrain: a grid of heights about its group's origin, whose instances are its
 * chunks.
 *
 * @param columns how many cells it has along X
 * @param rows the same along Z
 */
public record Terrain(
    @Doc(
            value = "Its length along X and Z. Changing it stretches the ground.",
            unit = "m",
            step = 0.5)
        Vector2dc size,
    @Doc(min = 1, max = MAX_CELLS) int columns,
    @Doc(min = 1, max = MAX_CELLS) int rows,
    @Doc(
            value =
                "How far its meshes may be above or below its heights. More gives fewer triangles.",
            label = "Mesh error",
            unit = "m",
            min = 0,
            max = 100,
            step = 0.002,
            otherwise = "0.02")
        double error,
    @Doc("Its materials, from one to eight.") List<Layer> layers)
    implements Recipe {
  public static final int MAX_CELLS = 4096;

  /** A grid of more cells a side has chunks twice as wide, and begins with a larger error. */
  static final int SMALL_GRID = 1024;

  public static final RecipeComponent<Terrain> COMPONENT =
      new RecipeComponent<>("terrain", Terrain.class);

  /** As they were sculpted, before roads and lakes: a float for each point. */
  public static final ColumnComponent<TileMap> HEIGHTS = TileMap.component("heights", Float.BYTES);

  /** For each point, a byte for each layer: how much of it was painted there. */
  public static final ColumnComponent<TileMap> PAINT = TileMap.component("paint", Long.BYTES);

  public Terrain {
    if (!(Math.min(size.x(), size.y()) >= 0.1 && Math.max(size.x(), size.y()) <= 100_000)) {
      throw new Refusal("A terrain's sides must be from 0.1 m to 100 km long.");
    }
    if (layers.isEmpty() || layers.size() > Layer.MAX_COUNT) {
      throw new Refusal("A terrain has from one to eight layers.");
    }
  }

  /** It refuses a node that is none. */
  public static Terrain require(Document document, int node) {
    Terrain terrain = COMPONENT.get(document, Targets.require(document, EntityType.NODE, node));
    if (terrain == null) {
      throw new Refusal("%s is no terrain.".formatted(NodeNames.of(document, node)));
    }
    return terrain;
  }

  /** The terrains of the shown scene. */
  public static IntStream all(World world) {
    IntStream.Builder nodes = IntStream.builder();
    COMPONENT.column(world.document()).forEachRow(nodes);
    return nodes.build().filter(world::isPresent);
  }

  public Terrain with(List<Layer> others) {
    return new Terrain(size, columns, rows, error, others);
  }

  double cellX() {
    return size.x() / columns;
  }

  double cellZ() {
    return size.y() / rows;
  }

  /** The longer side of a cell. */
  public double cell() {
    return Math.max(cellX(), cellZ());
  }

  double x(double i) {
    return i * cellX() - size.x() / 2;
  }

  double z(double j) {
    return j * cellZ() - size.y() / 2;
  }

  double i(double x) {
    return (x + size.x() / 2) / cellX();
  }

  double j(double z) {
    return (z + size.y() / 2) / cellZ();
  }

  public boolean covers(double x, double z) {
    return Math.abs(x) <= size.x() / 2 && Math.abs(z) <= size.y() / 2;
  }

  GridRange points() {
    return new GridRange(0, 0, columns, rows);
  }

  /** The corners of the cells under a box, or of the nearest ones. */
  GridRange under(Bounds box) {
    return new GridRange(
        Math.clamp((long) i(box.minX()), 0, columns),
        Math.clamp((long) j(box.minZ()), 0, rows),
        Math.clamp((long) Math.ceil(i(box.maxX())), 0, columns),
        Math.clamp((long) Math.ceil(j(box.maxZ())), 0, rows));
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    return Optional.of(new ChunkPlanner(draft, Ground.of(draft, root)).plan());
  }

  @Override
  public IntStream watched(Document document, int root) {
    return Ground.sources(document, root);
  }

  @Override
  public void adjust(Document before, Draft draft, int root) {
    GroundedNodes.follow(before, draft, root);
  }

  @Override
  public boolean isOnePiece() {
    return true;
  }

  @Override
  public List<Field<?>> surfaceFields(World world, int root, Vector3dc point, EditContext context) {
    Vector3d at = world.between(-1, root).transformPosition(point, new Vector3d());
    return TerrainFeature.layerFields(Ground.of(world, root, context).layerAt(at.x, at.z) + 1);
  }

  @Override
  public List<Component<?>> ownState() {
    return List.of(HEIGHTS, PAINT);
  }

  @Override
  public boolean standsOnGround() {
    return false;
  }
}
