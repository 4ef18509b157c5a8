package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Recipes;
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
 * at each point. Tiles are graded when first read. For one thread.
 */
public final class Ground extends Heightfield {
  /** An earthwork, with its spline in the terrain's space. */
  private record PlacedEarthwork(Earthwork recipe, Curve curve, Matrix4x3dc place) {}

  private record Inputs(
      Terrain terrain, TileMap heights, TileMap paint, List<PlacedEarthwork> works) {}

  private record PlacedStretch(int work, Earthwork.Stretch stretch, GridRange range) {}

  /**
   * A tile's heights, and from 0 to 1 how near each is to an earthwork, with the hash of what they
   * come from.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Graded(long hash, float[] heights, float[] verges) {}

  /** The last few, which the recipes of one edit share. */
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

  /** How far noise moves the edges between layers. */
  private static final double RAGGEDNESS = 2;

  private final Inputs inputs;
  private final InputHash rules;
  private final Heightfield sculpted;
  private final List<List<PlacedStretch>> byTile =
      new ArrayList<>(Collections.nCopies(TileMap.ACROSS * TileMap.ACROSS, List.of()));
  private final @Nullable Graded[] graded = new Graded[TileMap.ACROSS * TileMap.ACROSS];

  /** Those of earlier grounds, which serve again where their hashes still hold. */
  private final @Nullable Graded[] earlier = new Graded[graded.length];

  private final Map<PlacedEarthwork, Spline> splines = new HashMap<>();

  private Ground(Inputs inputs, @Nullable Ground last) {
    super(inputs.terrain);
    if (last != null && last.terrain.equals(terrain)) {
      Arrays.setAll(
          earlier, tile -> last.graded[tile] != null ? last.graded[tile] : last.earlier[tile]);
    }
    this.inputs = inputs;
    rules = hashOfRules(terrain);
    sculpted = sculpted(terrain, inputs.heights);
    for (int index = 0; index < inputs.works.size(); index++) {
      PlacedEarthwork work = inputs.works.get(index);
      Spline spline =
          Objects.requireNonNullElseGet(
              last == null ? null : last.splines.get(work),
              () -> new Spline(work.curve, work.place));
      splines.put(work, spline);
      for (Earthwork.Stretch stretch : work.recipe.stretches(spline, sculpted)) {
        PlacedStretch placed = new PlacedStretch(index, stretch, terrain.under(stretch.reach()));
        placed
            .range
            .tiles()
            .forEach((column, row) -> {
              int tile = row * TileMap.ACROSS + column;
              if (byTile.get(tile).isEmpty()) {
                byTile.set(tile, new ArrayList<>());
              }
              byTile.get(tile).add(placed);
            });
      }
    }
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

  /** That of a curve which {@code place} puts on it. Its own earthworks' are at hand. */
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
    Graded tile = graded(i, j);
    return tile == null ? inputs.heights.getFloat(i, j) : tile.heights[TileMap.inTile(i, j)];
  }

  @Override
  long hash(GridRange range) {
    long[] sum = {inputs.heights.hash(range)};
    range
        .tiles()
        .forEach((column, row) -> {
          for (PlacedStretch each : byTile.get(row * TileMap.ACROSS + column)) {
            sum[0] += each.range.meets(range) ? each.stretch.hash() : 0;
          }
        });
    return sum[0];
  }

  /** With {@link #hash(Bounds)}, all that decides which layers show under a box. */
  public long layersHash(Bounds box) {
    return rules.with(inputs.paint.hash(terrain.under(box))).value();
  }

  private static InputHash hashOfRules(Terrain terrain) {
    InputHash hash = InputHash.START;
    for (Layer layer : terrain.layers()) {
      hash =
          hash.with(layer.rule().name())
              .with(layer.minSlope())
              .with(layer.maxSlope())
              .with(layer.minAltitude())
              .with(layer.maxAltitude());
    }
    return hash;
  }

  private @Nullable Graded graded(int i, int j) {
    int tile = TileMap.tileOf(i, j);
    if (graded[tile] == null && !byTile.get(tile).isEmpty()) {
      int left = i - i % TileMap.SIDE;
      int top = j - j % TileMap.SIDE;
      GridRange range = new GridRange(left, top, left + TileMap.SIDE - 1, top + TileMap.SIDE - 1);
      long hash = hash(range);
      Graded known = earlier[tile];
      graded[tile] =
          known != null && known.hash == hash ? known : grade(range, byTile.get(tile), hash);
    }
    return graded[tile];
  }

  /**
   * Earthworks that meet take a weighted mean of their heights, in which each prevails near itself.
   * So roads join.
   */
  private Graded grade(GridRange tile, List<PlacedStretch> stretches, long hash) {
    Earthwork.@Nullable Level[][] nearest = new Earthwork.Level[inputs.works.size()][];
    Arrays.fill(nearest, new Earthwork.Level[0]);
    for (PlacedStretch each : stretches) {
      Earthwork.@Nullable Level[] levels =
          nearest[each.work].length > 0 ? nearest[each.work] : new Earthwork.Level[tile.size()];
      nearest[each.work] = levels;
      each.range
          .within(tile)
          .forEach((i, j) -> {
            Earthwork.Level level = each.stretch.levels().at(terrain.x(i), terrain.z(j));
            Earthwork.Level known = levels[tile.index(i, j)];
            if (level.share() > 0 && (known == null || level.distance() < known.distance())) {
              levels[tile.index(i, j)] = level;
            }
          });
    }
    Graded result = new Graded(hash, new float[tile.size()], new float[tile.size()]);
    double vergeWidth = 2 * Math.max(terrain.cell(), 1);
    tile.forEach((i, j) -> {
      int at = tile.index(i, j);
      double share = 0;
      double sum = 0;
      double weights = 0;
      for (int work = 0; work < nearest.length; work++) {
        Earthwork.Level level = nearest[work].length == 0 ? null : nearest[work][at];
        if (level != null) {
          double squared = level.share() * level.share();
          double weight = inputs.works.get(work).recipe.weight() * squared * squared * squared;
          share = Math.max(share, level.share());
          sum += weight * level.height();
          weights += weight;
          result.verges[at] =
              Math.max(result.verges[at], (float) Math.min(1 - level.distance() / vergeWidth, 1));
        }
      }
      float own = inputs.heights.getFloat(i, j);
      result.heights[at] = weights > 0 ? (float) (own + (sum / weights - own) * share) : own;
    });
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
        new double[Layer.MOST]);
  }

  /**
   * Gives each layer its weight at a point, from the rules and the paint over them, and returns the
   * heaviest.
   */
  int weigh(int i, int j, double height, Vector3dc normal, double[] weights) {
    List<Layer> layers = terrain.layers();
    Graded tile = graded(i, j);
    long paint = inputs.paint.getLong(i, j);
    double slope = degrees(Math.sqrt(normal.x() * normal.x() + normal.z() * normal.z()));
    double verge = tile == null ? 0 : tile.verges[TileMap.inTile(i, j)];
    double left = 1;
    for (int layer = 0; layer < layers.size(); layer++) {
      weights[layer] = ((paint >>> (8 * layer)) & 255) / 255.0;
      left -= weights[layer];
    }
    int heaviest = layers.size() - 1;
    for (int layer = layers.size() - 1; layer >= 0; layer--) {
      double covered =
          Math.max(left, 0) * (layer == 0 ? 1 : layers.get(layer).coverage(slope, height, verge));
      left -= covered;
      double weight = weights[layer] + covered;
      weights[layer] =
          weight > 0 && weight < 1
              ? weight
                  + RAGGEDNESS
                      * weight
                      * (1 - weight)
                      * Math.clamp(
                          Noise.at(i / 1.7, j / 1.7, layer) * 0.55
                              + Noise.at(i / 6.1, j / 6.1, layer) * 0.45,
                          -0.5,
                          0.5)
              : weight;
      heaviest = weights[layer] > weights[heaviest] ? layer : heaviest;
    }
    return heaviest;
  }

  /** The arc tangent to a quarter of a degree, at a tenth of its cost. */
  private static double degrees(double gradient) {
    double t = gradient > 1 ? 1 / gradient : gradient;
    double angle = t * (45 + 15.64 * (1 - t));
    return gradient > 1 ? 90 - angle : angle;
  }
}
