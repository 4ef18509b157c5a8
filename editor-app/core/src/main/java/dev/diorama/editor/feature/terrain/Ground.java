package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.terrain.GradedTile.PlacedStretch;
import dev.diorama.editor.spatial.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A terrain's surface: its sculpted heights under its {@link Earthwork}s, and the layer that shows
 * at each point. Tiles are graded when first read. Any thread may read it: two that meet at a tile
 * grade it alike, and a graded tile is immutable.
 */
public final class Ground extends Heightfield {
  /** An earthwork, with its spline in the terrain's space. */
  private record PlacedEarthwork(Earthwork recipe, Curve curve, Matrix4x3dc place) {}

  private record Inputs(
      Terrain terrain, TileMap heights, TileMap paint, List<PlacedEarthwork> works) {}

  /** The most recently used grounds, which the recipes of one edit share. */
  private static final class Recent {
    final Deque<Ground> all = new ArrayDeque<>();

    /** By their terrains, those of the last world that was asked for. */
    final Map<Integer, Ground> ofWorld = new HashMap<>();

    World world = World.EMPTY;
  }

  /** By document and terrain. Each road asks for all the others at every edit. */
  private static final Map<Document, Map<Integer, List<Integer>>> EARTHWORKS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final int KEPT = 4;

  private final Inputs inputs;
  private final LayerWeights layerWeights;
  private final Heightfield sculpted;
  private final List<List<PlacedStretch>> byTile =
      new ArrayList<>(Collections.nCopies(TileMap.ACROSS * TileMap.ACROSS, List.of()));
  private final @Nullable GradedTile[] graded = new GradedTile[TileMap.ACROSS * TileMap.ACROSS];

  /** The graded tiles of earlier grounds, which are reused where their hashes still match. */
  private final @Nullable GradedTile[] earlier = new GradedTile[graded.length];

  private final Map<PlacedEarthwork, Spline> splines = new HashMap<>();

  private Ground(Inputs inputs, @Nullable Ground last) {
    super(inputs.terrain);
    if (last != null && last.terrain.equals(terrain)) {
      Arrays.setAll(
          earlier, tile -> last.graded[tile] != null ? last.graded[tile] : last.earlier[tile]);
    }
    this.inputs = inputs;
    layerWeights = new LayerWeights(terrain.layers(), inputs.paint);
    sculpted = sculpted(terrain, inputs.heights);
    for (int index = 0; index < inputs.works.size(); index++) {
      PlacedEarthwork work = inputs.works.get(index);
      Spline spline =
          Objects.requireNonNullElseGet(
              last == null ? null : last.splines.get(work),
              () -> new Spline(work.curve, work.place));
      splines.put(work, spline);
      for (Earthwork.Stretch stretch : work.recipe.stretches(spline, sculpted)) {
        addToTiles(
            new PlacedStretch(
                index, work.recipe.weight(), stretch, terrain.under(stretch.reach())));
      }
    }
  }

  private void addToTiles(PlacedStretch stretch) {
    stretch
        .range()
        .tiles()
        .forEach((column, row) -> {
          int tile = row * TileMap.ACROSS + column;
          if (byTile.get(tile).isEmpty()) {
            byTile.set(tile, new ArrayList<>());
          }
          byTile.get(tile).add(stretch);
        });
  }

  /** That of a terrain's node, in the document that the draft last settled on. */
  public static Ground of(Draft draft, int node) {
    return of(World.of(draft), node, draft.context());
  }

  public static Ground of(World world, int node, EditContext context) {
    Recent recent = context.cache(Recent.class, Recent::new);
    if (!recent.world.equals(world)) {
      recent.world = world;
      recent.ofWorld.clear();
    }
    return recent.ofWorld.computeIfAbsent(node, _ -> of(world, node, recent.all));
  }

  private static Ground of(World world, int node, Deque<Ground> recent) {
    Document document = world.document();
    List<PlacedEarthwork> works =
        earthworks(document, node)
            .filter(world::isPresent)
            .mapToObj(each ->
                new PlacedEarthwork(
                    (Earthwork) Objects.requireNonNull(Recipes.of(document, each)),
                    Objects.requireNonNull(Curve.COMPONENT.get(document, each)),
                    world.between(each, node)))
            .toList();
    Inputs inputs =
        new Inputs(
            Terrain.require(document, node),
            tiles(Terrain.HEIGHTS, document, node),
            tiles(Terrain.PAINT, document, node),
            works);

    Ground ground =
        recent.stream()
            .filter(each -> each.inputs.equals(inputs))
            .findFirst()
            .orElseGet(() -> new Ground(inputs, recent.peekFirst()));
    recent.remove(ground);
    recent.addFirst(ground);
    if (recent.size() > KEPT) {
      recent.removeLast();
    }
    return ground;
  }

  static TileMap tiles(Component<TileMap> component, Document document, int node) {
    return Objects.requireNonNullElse(component.get(document, node), TileMap.EMPTY);
  }

  /** The roads and lakes of a terrain, in the order of their keys. */
  public static IntStream earthworks(Document document, int node) {
    return EARTHWORKS
        .computeIfAbsent(
            document,
            _ ->
                Curve.all(document)
                    .filter(each -> Recipes.of(document, each) instanceof Earthwork)
                    .boxed()
                    .collect(
                        Collectors.groupingBy(each ->
                            Objects.requireNonNull(Curve.COMPONENT.get(document, each)).over())))
        .getOrDefault(node, List.of())
        .stream()
        .mapToInt(each -> each);
  }

  /** The nodes whose state a terrain's ground is made from. */
  public static IntStream sources(Document document, int node) {
    return IntStream.concat(IntStream.of(node), earthworks(document, node));
  }

  /**
   * The spline of a curve that {@code place} puts in the terrain's space. An earthwork's is reused.
   */
  public Spline spline(Curve curve, Matrix4x3dc place) {
    return inputs.works.stream()
        .filter(work -> work.curve.equals(curve) && work.place.equals(place))
        .findFirst()
        .map(splines::get)
        .orElseGet(() -> new Spline(curve, place));
  }

  public Heightfield sculpted() {
    return sculpted;
  }

  @Override
  float sample(int i, int j) {
    GradedTile tile = graded(i, j);
    return tile == null ? inputs.heights.getFloat(i, j) : tile.heights()[TileMap.inTile(i, j)];
  }

  @Override
  long hash(GridRange range) {
    long[] sum = {inputs.heights.hash(range)};
    range
        .tiles()
        .forEach((column, row) -> {
          for (PlacedStretch each : byTile.get(row * TileMap.ACROSS + column)) {
            sum[0] += each.range().intersects(range) ? each.stretch().hash() : 0;
          }
        });
    return sum[0];
  }

  /** With {@link #hash(Bounds)}, all that decides which layers show under a box. */
  public long layersHash(Bounds box) {
    return layerWeights.hash(terrain.under(box));
  }

  private @Nullable GradedTile graded(int i, int j) {
    int tile = TileMap.tileOf(i, j);
    GradedTile result = graded[tile];
    if (result == null && !byTile.get(tile).isEmpty()) {
      int left = i - i % TileMap.SIDE;
      int top = j - j % TileMap.SIDE;
      GridRange range = new GridRange(left, top, left + TileMap.SIDE - 1, top + TileMap.SIDE - 1);
      long hash = hash(range);
      GradedTile known = earlier[tile];
      result =
          known != null && known.hash() == hash
              ? known
              : GradedTile.of(sculpted, range, byTile.get(tile), hash);
      graded[tile] = result;
    }
    return result;
  }

  /** The index of the layer that shows at the grid point nearest to a place. */
  public int layerAt(double x, double z) {
    int i = Math.clamp(Math.round(terrain.i(x)), 0, terrain.columns());
    int j = Math.clamp(Math.round(terrain.j(z)), 0, terrain.rows());
    return weigh(
        i,
        j,
        sample(i, j),
        new HeightPatch(this, new GridRange(i, j, i, j)).normal(i, j, new Vector3d()),
        new double[Layer.MAX_COUNT]);
  }

  /** See {@link LayerWeights#weigh}. */
  int weigh(int i, int j, double height, Vector3dc normal, double[] weights) {
    GradedTile tile = graded(i, j);
    double verge = tile == null ? 0 : tile.verges()[TileMap.inTile(i, j)];
    return layerWeights.weigh(i, j, height, normal, verge, weights);
  }
}
