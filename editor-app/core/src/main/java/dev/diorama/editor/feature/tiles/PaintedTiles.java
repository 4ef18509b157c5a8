package dev.diorama.editor.feature.tiles;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntMemo;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.feature.hierarchy.ActiveGroup;
import dev.diorama.editor.feature.tiles.PaintTiles.Layer;
import dev.diorama.editor.feature.tiles.TileGrid.Cell;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.ModelProbe;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The tiles in and around some cells, while one edit changes them. */
final class PaintedTiles {
  /** How far from the working plane a tile counts as on it, in cell sizes. */
  private static final double LEVEL = 0.01;

  private record Slot(Cell cell, Layer layer) {}

  private final Draft draft;
  private final Document document;
  private final World world;
  private final TileGrid grid;
  private final Map<Slot, Integer> nodes = new HashMap<>();
  private final Map<Slot, Optional<TileSet.Tile>> changes;
  private final IntMemo<TileShape> shapes = new IntMemo<>(this::shapeOf);
  private final IntMemo<TileSet> families = new IntMemo<>(this::familyOf);
  private final IdentityMemo<TileSet.Tile, Quaterniond> rotations =
      new IdentityMemo<>(tile -> EulerAngles.toRotation(new Vector3d(0, tile.turn(), 0)));

  /** The slots whose piece may have to change for their neighbours' sake. */
  private final Set<Slot> joints = new LinkedHashSet<>();

  PaintedTiles(Draft draft, List<Cell> cells) {
    this.draft = draft;
    document = draft.before();
    world = World.of(draft);
    grid = TileGrid.of(document);
    changes = LinkedHashMap.newLinkedHashMap(cells.size());
    Bounds reach =
        cells.stream()
            .map(cell -> Bounds.of(grid.centre(cell)))
            .reduce(Bounds.EMPTY, Bounds::union)
            .grown(2.5 * grid.size(), grid.size() / 2);
    world.forEachOriginIn(
        reach,
        Flag.TILE,
        node -> {
          Vector3d origin = world.origin(node, new Vector3d());
          Layer layer =
              Objects.requireNonNullElse(PaintTiles.LAYER.get(document, node), Layer.GROUND);
          double above = (origin.y - grid.height()) / grid.size();
          if (above >= -LEVEL && (layer != Layer.GROUND || above <= LEVEL)) {
            nodes.put(new Slot(grid.cellAt(origin), layer), node);
          }
        });
  }

  private TileShape shapeOf(int model) {
    return TileShape.of(ModelProbe.of(world, model), grid);
  }

  private TileSet familyOf(int model) {
    return new TileSet(document.library().require(model), document.library(), shapes::get);
  }

  private Optional<TileSet.Tile> at(Slot slot) {
    return changes.containsKey(slot) ? changes.get(slot) : before(slot);
  }

  private Optional<TileSet.Tile> before(Slot slot) {
    return Optional.ofNullable(nodes.get(slot))
        .filter(node -> document.placedModel(node) >= 0)
        .map(node ->
            new TileSet.Tile(
                document.placedModel(node),
                EulerAngles.of(document.nodes().rotation(node, new Quaterniond())).y));
  }

  private boolean put(Slot slot, Optional<TileSet.Tile> tile) {
    boolean isFree = !nodes.containsKey(slot) || !world.isLocked(nodes.get(slot));
    if (isFree) {
      changes.put(slot, tile);
    }
    return isFree;
  }

  void paint(Cell cell, TileSet.Tile tile, Layer layer, boolean connect) {
    Slot slot = new Slot(cell, layer == Layer.AUTO ? shapes.get(tile.model()).layer() : layer);
    if (put(slot, Optional.of(tile))
        && connect
        && (isOfFamily(tile) || before(slot).filter(this::isOfFamily).isPresent())) {
      noteJoints(slot);
    }
  }

  private boolean isOfFamily(TileSet.Tile tile) {
    return families.get(tile.model()).has(tile.model());
  }

  void erase(Cell cell, Layer layer, boolean connect) {
    (layer == Layer.AUTO ? Stream.of(Layer.PROPS, Layer.WALLS, Layer.GROUND) : Stream.of(layer))
        .map(each -> new Slot(cell, each))
        .filter(nodes::containsKey)
        .findFirst()
        .filter(slot -> put(slot, Optional.empty()) && connect)
        .ifPresent(this::noteJoints);
  }

  private void noteJoints(Slot slot) {
    joints.add(slot);
    Heading.ALL.forEach(side -> joints.add(beside(slot, side)));
  }

  private static Slot beside(Slot slot, Heading side) {
    return new Slot(
        new Cell(slot.cell().along() + side.x, slot.cell().row() + side.z), slot.layer());
  }

  /** Gives a tile that belongs to a family the piece that joins its neighbours. */
  private void connect(Slot slot, TileSet.Tile tile) {
    TileSet family = families.get(tile.model());
    if (family.has(tile.model())) {
      int neighbours =
          Heading.mask(side ->
              at(beside(slot, side)).filter(other -> family.has(other.model())).isPresent());
      var _ = put(slot, Optional.of(family.fitting(tile, neighbours)));
    }
  }

  /** Applies the changes to the draft. A tile that stays the same keeps its node. */
  void write() {
    joints.forEach(slot -> at(slot).ifPresent(tile -> connect(slot, tile)));
    int group = -1;
    for (var change : changes.entrySet()) {
      Slot slot = change.getKey();
      TileSet.Tile tile = change.getValue().orElse(null);
      if (tile != null
          && before(slot)
              .filter(old ->
                  old.model() == tile.model()
                      && Math.abs(Math.IEEEremainder(old.turn() - tile.turn(), 360)) < 1e-3)
              .isPresent()) {
        continue;
      }
      Optional.ofNullable(nodes.get(slot)).ifPresent(draft::delete);
      if (tile != null) {
        group = group < 0 ? group() : group;
        add(slot, tile, group);
      }
    }
  }

  private void add(Slot slot, TileSet.Tile tile, int group) {
    boolean isGround = slot.layer() == Layer.GROUND;
    double surface =
        isGround
            ? 0
            : at(new Slot(slot.cell(), Layer.GROUND))
                .map(ground -> shapes.get(ground.model()).surface())
                .orElse(0.0);
    int node = draft.placer().place(tile.model());
    draft.nameUniquely(node, document.library().require(tile.model()).name());
    draft
        .nodes()
        .setTranslation(
            node,
            Decimals.round(grid.centre(slot.cell()).add(0, Decimals.widened((float) surface), 0)));
    draft.nodes().setRotation(node, rotations.apply(tile));
    draft.set(Flag.TILE, node, true);
    PaintTiles.LAYER.set(draft, node, isGround ? null : slot.layer());
    draft.attach(node, group);
  }

  /**
   * The group that tiles go in, to keep the tree short. One that was moved or put away gets no
   * more.
   */
  private int group() {
    int group =
        document.children(ActiveGroup.of(document)).stream()
            .filter(node ->
                document.is(Flag.TILE_LAYER, node)
                    && world.isShown(node)
                    && !world.isLocked(node)
                    && world.matrix(node, new Matrix4x3d()).equals(new Matrix4x3d(), 1e-9))
            .findFirst()
            .orElseGet(() -> draft.addGroup("tiles", -1));
    draft.set(Flag.TILE_LAYER, group, true);
    return group;
  }
}
