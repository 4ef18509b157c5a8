package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.builtin.BlockoutPiece;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.ModelFile;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/**
 * The recipe of a set of rooms: a plan, and the models that a kit has for each role. Cell [0, 0]
 * has its middle at the group's origin, and the lowest floor is walked on at its height.
 */
public record RoomsRecipe(
    FloorPlan plan,
    @Doc(
            "A cell is as wide as the first of these. Each role is a list of variants, each with a `weight`, and with a `turn` in quarters and an `offset` that correct its fit.")
        List<KitPiece> floor,
    @Doc("For edges.") List<KitPiece> wall,
    @Doc("A wall with a doorway in it.") List<KitPiece> door,
    @Doc("A wall with a window in it.") List<KitPiece> window,
    @Doc("For two walls that meet. Without one, a wall is lengthened to close the corner.")
        List<KitPiece> corner,
    @Doc("For three or four walls that meet.") List<KitPiece> junction,
    @Doc("For the ends of walls, and for joints that have no piece.") List<KitPiece> pillar,
    @Doc("Without one, a ceiling is the floor turned over.") List<KitPiece> ceiling,
    @Doc("They are stretched to one cell and one storey.") List<KitPiece> stairs,
    @Doc("Whether rooms are closed at the top.") boolean ceilings,
    @Doc(
            value = "Whether pillars also stand between the pieces of a straight wall.",
            label = "All pillars")
        boolean pillarsAlongWalls,
    @Doc(
            value = "Scales the kit to cells of this width. With 0, it keeps its size.",
            label = "Cell size (0: kit)",
            unit = "m",
            min = 0,
            otherwise = "0")
        double cellSize,
    @Doc(value = "Another number gives other variants.", step = 0.2, otherwise = "1") int seed)
    implements Recipe {
  public static final RecipeComponent<RoomsRecipe> COMPONENT =
      new RecipeComponent<>("rooms", RoomsRecipe.class);

  private static final String BLOCKOUT = "Blockout";

  /** A node's recipe. It refuses a node that is no set of rooms. */
  static RoomsRecipe of(Document document, int node) {
    RoomsRecipe recipe = COMPONENT.get(document, Targets.require(document, EntityType.NODE, node));
    if (recipe == null) {
      throw new Refusal("%s is no set of rooms.".formatted(NodeNames.of(document, node)));
    }
    return recipe;
  }

  static RoomsRecipe blank() {
    return RecordType.of(RoomsRecipe.class).defaults();
  }

  @SuppressWarnings("unchecked")
  public List<KitPiece> pieces(KitRole role) {
    return (List<KitPiece>)
        Objects.requireNonNull(RecordType.of(RoomsRecipe.class).member(role.word()).in(this));
  }

  RoomsRecipe with(KitRole role, List<KitPiece> pieces) {
    return with(role.word(), pieces);
  }

  /** For a point in the group's space that lies on a roof, or on top of a wall: the cell below. */
  public Optional<Site> cellUnderRoof(Vector3dc point, MeasuredKit kit) {
    Site above =
        Site.cell(
            (int) Math.round(point.x() / kit.cell),
            (int) Math.round(point.z() / kit.cell),
            (int) Math.round(point.y() / kit.storeyHeight));
    boolean isOnTop = point.y() > kit.point(above.above(-1)).y + 0.95 * kit.wallHeight;
    return Optional.of(above.above(-1))
        .filter(cell -> isOnTop && plan.has(cell) && !plan.has(above));
  }

  RoomsRecipe withPlan(FloorPlan other) {
    return with("plan", other);
  }

  private RoomsRecipe with(String member, Object value) {
    RecordType<RoomsRecipe> type = RecordType.of(RoomsRecipe.class);
    return type.with(this, type.member(member), value);
  }

  /**
   * Fills a role that has no model: with one from the same kit as the wall, or else with a built-in
   * one, which is added to the library.
   */
  RoomsRecipe withDefaultPiece(KitRole role, Draft draft) {
    BlockoutPiece blockout = role.blockout;
    if (!pieces(role).isEmpty() || blockout == null) {
      return this;
    }
    Library library = draft.settle().library();
    LibraryModel model =
        Stream.concat(wall.stream(), floor.stream())
            .flatMap(piece -> library.model(piece.model()).stream())
            .limit(1)
            .flatMap(beside -> role.guess(library, beside).stream())
            .findFirst()
            .orElseGet(() -> blockout(blockout, draft));
    return with(role, List.of(new KitPiece(model.root())));
  }

  private static LibraryModel blockout(BlockoutPiece piece, Draft draft) {
    Supplier<Optional<LibraryModel>> find =
        () ->
            draft.settle().library().models().stream()
                .filter(model ->
                    model.category().equals(BLOCKOUT) && model.name().equals(piece.title()))
                .findFirst();
    return find.get()
        .orElseGet(() -> {
          Model model =
              draft
                  .context()
                  .cache(BlockoutModels.class, BlockoutModels::new)
                  .made
                  .computeIfAbsent(piece, BlockoutPiece::model);
          LibraryUpdate.addModels(draft, List.of(new ModelFile(piece.title(), BLOCKOUT, model)));
          return find.get().orElseThrow();
        });
  }

  /** A cache, since each move of a drag adds the same built-in models again. */
  private static final class BlockoutModels {
    final Map<BlockoutPiece, Model> made = new EnumMap<>(BlockoutPiece.class);
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    MeasuredKit kit;
    try {
      kit = new MeasuredKit(this, World.of(draft), draft.context());
    } catch (Refusal e) {
      if (floor.isEmpty() || wall.isEmpty() || !Recipes.RESULTS.has(draft.before(), root)) {
        throw e;
      }
      // A reload has emptied one of its models, say, which is no reason to refuse that.
      draft
          .report()
          .tell(
              "%s stays as it was. %s"
                  .formatted(NodeNames.of(draft.before(), root), e.getMessage()));
      return Optional.empty();
    }
    RoomLayout layout = new RoomLayout(this, kit);
    long[] blocks = plan.blocksWithPieces();
    long[] hashes = plan.hashesAround(blocks);
    return Optional.of(
        IntStream.range(0, blocks.length)
            .mapToObj(at ->
                new Plan(
                    blocks[at],
                    kit.hash().with(hashes[at]).value(),
                    () -> layout.instances(blocks[at])))
            .toList());
  }

  @Override
  public boolean standsOnGround() {
    return true;
  }
}
