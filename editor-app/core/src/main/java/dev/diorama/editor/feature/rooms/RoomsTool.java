package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.builtin.BlockoutPiece;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.Slice;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Draws rooms: in the selected set, else in the scene's last, else in a new one. */
public final class RoomsTool implements Tool {

  /** The slice lies at this share of the walls' height, under the ceiling. */
  private static final double SLICE_HEIGHT = 0.9;

  private static final int MAX_STOREYS = 100;

  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final OptionValue<RoomsMode> chosenMode;
  private final OptionValue<Integer> storey;
  private boolean beginsNew;

  public RoomsTool(EditSession session, LibraryChoice libraryChoice) {
    this.session = session;
    this.libraryChoice = libraryChoice;
    chosenMode = session.documentOption(RoomsMode.ROOM);
    storey = session.documentOption(0);
  }

  /** Walls, doors and stairs need rooms, so until there are some it draws those. */
  private RoomsMode mode() {
    return chosenMode.get().paintsCells() || target(session.world()) >= 0
        ? chosenMode.get()
        : RoomsMode.ROOM;
  }

  @Override
  public String hint() {
    return mode().hint + "    R, B, V, D, N, A: modes    + and -: storey";
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        new ToolOption.Choice<>("Draw", OptionValue.of(this::mode, chosenMode::set)),
        new ToolOption.Amount(
            "Storey",
            OptionValue.of(
                () -> (double) storey.get(), wanted -> setStorey((int) Math.round(wanted))),
            -MAX_STOREYS,
            MAX_STOREYS),
        new ToolOption.Switch(
            "Slice", OptionValue.of(() -> Slice.COMPONENT.has(session.document(), 0), this::slice)),
        new ToolOption.PushButton("Use the chosen kit", this::dress),
        new ToolOption.PushButton("New set", () -> beginsNew = true));
  }

  @Override
  public boolean type(char key) {
    Optional<RoomsMode> named =
        Stream.of(RoomsMode.values()).filter(each -> each.key == key).findFirst();
    named.ifPresent(chosenMode::set);
    int up = key == '+' || key == '=' ? 1 : key == '-' ? -1 : 0;
    setStorey(Math.clamp(storey.get() + up, -MAX_STOREYS, MAX_STOREYS));
    return named.isPresent() || up != 0;
  }

  private void setStorey(int wanted) {
    if (wanted != storey.get()) {
      storey.set(wanted);
      slice(Slice.COMPONENT.has(session.document(), 0));
    }
  }

  private void slice(boolean on) {
    PlanView view = view(session.world());
    double height = view.point(0, 0, SLICE_HEIGHT * view.wallHeight()).y;
    session.apply(new Slice(on ? Double.valueOf(Decimals.rounded(height)) : null));
  }

  private void dress() {
    int model =
        libraryChoice
            .model()
            .orElseThrow(() -> new Refusal("Choose any model of the kit in the library first."))
            .root();
    int node = target(session.world());
    if (node < 0) {
      throw new Refusal("Draw a room first.");
    }
    session.apply(new DressRooms(node, model));
  }

  /** The set of rooms to draw in, or -1 for a new one. */
  private int target(World world) {
    if (beginsNew) {
      return -1;
    }
    Document document = world.document();
    List<Integer> candidates = new ArrayList<>();
    RoomsRecipe.COMPONENT.column(document).forEachRow(candidates::add);
    int active = session.selection().active();
    if (active >= 0) {
      candidates.add(Recipes.maker(document, active));
      candidates.add(active);
    }
    return candidates.reversed().stream()
        .filter(node -> node >= 0 && RoomsRecipe.COMPONENT.has(document, node))
        .filter(node -> world.isShown(node) && !world.isLocked(node))
        .findFirst()
        .orElse(-1);
  }

  /** Nothing if the kit cannot be measured. Only a press tells the user why. */
  private Optional<PlanView> hoverView() {
    try {
      return Optional.of(view(session.world()));
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  private PlanView view(World world) {
    int node = target(world);
    if (node < 0) {
      return new PlanView(
          -1,
          FloorPlan.EMPTY,
          new Matrix4x3d(),
          storey.get(),
          BlockoutPiece.CELL,
          BlockoutPiece.HEIGHT,
          BlockoutPiece.HEIGHT + BlockoutPiece.THICKNESS);
    }
    RoomsRecipe recipe = RoomsRecipe.of(world.document(), node);
    MeasuredKit kit = new MeasuredKit(recipe, world, session.context());
    return new PlanView(
        node,
        recipe.plan(),
        world.matrix(node, new Matrix4x3d()),
        storey.get(),
        kit.cell,
        kit.wallHeight,
        kit.storeyHeight);
  }

  /** A door or a window shows before it is clicked. */
  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    RoomsMode mode = mode();
    if (hover == null || mode.opening() == null) {
      return Optional.empty();
    }
    return hoverView()
        .flatMap(view ->
            view.spot(hover.ray(), session.index())
                .flatMap(spot -> RoomsGesture.toggleOpening(view, mode, spot)))
        .filter(edit -> edit.kind() == mode.opening())
        .map(Edit.class::cast);
  }

  @Override
  public Gesture press(Pointer start) {
    PlanView view = view(session.world());
    Optional<Vector2d> aimed = view.spot(start.ray(), session.index());
    Optional<Vector2d> pressed = view.spot(start.ray(), null);
    if (aimed.isEmpty() || pressed.isEmpty() || (view.node() < 0 && start.control())) {
      return Gesture.NONE;
    }
    // The mode must not change as soon as the first room is there.
    chosenMode.set(mode());
    beginsNew = false;
    return new RoomsGesture(session, view, chosenMode.get(), start, aimed.get(), pressed.get());
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    return hoverView().stream()
        .map(view -> new PlanOverlay(view, viewState.view()))
        .flatMap(plan -> Stream.concat(underPointer(plan, viewState.hover()), plan.openings()))
        .toList();
  }

  private Stream<OverlayShape> underPointer(PlanOverlay plan, @Nullable Pointer hover) {
    PlanView view = plan.view();
    Vector2d spot = hover == null ? null : view.spot(hover.ray(), null).orElse(null);
    if (hover == null || spot == null) {
      return Stream.empty();
    }
    Vector2d aimed = view.spot(hover.ray(), session.index()).orElse(spot);
    Site cell = view.cellAt(spot);
    return Stream.concat(plan.grid(cell), plan.target(mode(), hover, cell, aimed));
  }
}
