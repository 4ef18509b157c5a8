package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Variant;
import dev.diorama.editor.spatial.ModelProbe;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A kit's pieces with their shapes, and the sizes of cells, walls and storeys that follow from
 * them.
 */
public final class MeasuredKit {
  /** Faces that would lie in one plane are set apart by this share of a cell. */
  private static final double CLEARANCE = 0.0005;

  /** A piece that can be placed. */
  record Measured(KitPiece piece, PieceShape shape, Variant variant) {
    /**
     * Its anchor goes to a point. {@code scale} is along the axes of its common pose, which {@code
     * pose} then turns.
     */
    Instance at(long id, Vector3dc point, Quaterniondc pose, Vector3dc scale) {
      Vector3d position =
          new Vector3d(shape.anchor())
              .mul(scale)
              .negate()
              .add(piece.offset())
              .rotate(pose)
              .add(point);
      Vector3d own =
          (shape.turns() & 1) == 0
              ? new Vector3d(scale)
              : new Vector3d(scale.z(), scale.y(), scale.x());
      return Instance.rounded(
          id,
          variant,
          "",
          position,
          pose.rotateY(shape.turns() * Math.PI / 2, new Quaterniond()),
          own.mul(1e6).round().div(1e6));
    }
  }

  private record ShapeKey(ModelProbe probe, KitRole role, int turn, double wallDepth) {}

  /** Measuring a kit takes thousands of rays. */
  private static final class ShapeCache {
    final Map<ShapeKey, PieceShape> known = new HashMap<>();
  }

  private final Map<KitRole, List<Measured>> roles = new EnumMap<>(KitRole.class);
  private final InputHash hash;

  public final double cell;
  public final double wallHeight;
  final double storeyHeight;
  final double wallThickness;
  final double clearance;

  /** What the kit's floors are scaled by. */
  final double floorScale;

  /** The same for its walls, before they are stretched to their edges. */
  final double wallScale;

  public MeasuredKit(RoomsRecipe recipe, World world, EditContext context) {
    Map<ShapeKey, PieceShape> known = context.cache(ShapeCache.class, ShapeCache::new).known;
    if (known.size() > 256) {
      known.clear();
    }
    Document document = world.document();
    double wallDepth =
        recipe.wall().stream()
            .filter(piece -> document.library().isModel(piece.model()))
            .map(piece -> world.modelBounds(piece.model()).size())
            .mapToDouble(size -> Math.min(size.x, size.z))
            .min()
            .orElse(0);
    InputHash all =
        InputHash.START.with(
            recipe.withPlan(FloorPlan.EMPTY), RoomsRecipe.COMPONENT.type(), document);
    for (KitRole role : KitRole.values()) {
      List<Measured> pieces = new ArrayList<>();
      for (KitPiece piece : recipe.pieces(role)) {
        ModelProbe probe =
            document.library().isModel(piece.model()) && piece.weight() > 0
                ? ModelProbe.of(world, piece.model())
                : null;
        if (probe != null && !probe.bounds().isEmpty()) {
          PieceShape shape =
              known.computeIfAbsent(
                  new ShapeKey(probe, role, piece.turn(), wallDepth),
                  _ -> PieceShape.of(probe, role, piece.turn(), wallDepth));
          pieces.add(new Measured(piece, shape, Variant.of(piece.model())));
          all =
              all.with(shape.anchor())
                  .with(shape.size())
                  .with(shape.reach())
                  .with((long) shape.turns() << 4 | shape.arms());
        }
      }
      roles.put(role, pieces);
    }
    hash = all;
    Vector3dc floor = sizeOf(KitRole.FLOOR);
    Vector3dc wall = sizeOf(KitRole.WALL);
    if (!(floor.x() > 0 && floor.z() > 0)) {
      throw new Refusal("A floor needs a width and a depth, and that model has not both.");
    }
    if (!(wall.x() > 0 && wall.y() > 0)) {
      throw new Refusal("A wall needs a length and a height, and that model has not both.");
    }
    cell = Decimals.widened((float) (recipe.cellSize() > 0 ? recipe.cellSize() : floor.x()));
    floorScale = cell / floor.x();
    // A wall of another kit, or a built-in one, may be many cells long.
    wallScale = wall.x() * floorScale > 1.3 * cell ? cell / wall.x() : floorScale;
    wallHeight = wall.y() * wallScale;
    wallThickness = wall.z() * wallScale;
    storeyHeight = wallHeight + floor.y() * floorScale;
    clearance = CLEARANCE * cell;
  }

  private Vector3dc sizeOf(KitRole role) {
    if (pieces(role).isEmpty()) {
      throw new Refusal(
          "Rooms need a %s: a library model with a mesh, and a weight above zero."
              .formatted(role.word()));
    }
    return pieces(role).getFirst().shape().size();
  }

  /** Of all but the plan. */
  InputHash hash() {
    return hash;
  }

  List<Measured> pieces(KitRole role) {
    return Objects.requireNonNull(roles.get(role));
  }

  /** The middle of a site, on the floor of its storey. */
  public Vector3d point(Site site) {
    return new Vector3d(site.u() * cell / 2, site.storey() * storeyHeight, site.v() * cell / 2);
  }

  /** One of some pieces, by their weights and a number from 0 to 1. */
  static Measured choose(List<Measured> pieces, double roll) {
    double rest = 0;
    for (Measured each : pieces) {
      rest += roll * each.piece().weight();
    }
    for (Measured each : pieces) {
      rest -= each.piece().weight();
      if (rest < 0) {
        return each;
      }
    }
    return pieces.getLast();
  }
}
