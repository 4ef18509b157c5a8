package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.builtin.BlockoutPiece;
import dev.diorama.assets.column.IntList;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.rooms.MarkEdges.EdgeKind;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.Slice;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Draws rooms: in the selected set, else in the scene's last, else in a new one. */
public final class RoomsTool implements Tool {
  private static final int DRAWN_CELLS = 3;

  /** The slice lies at this share of the walls' height, under the ceiling. */
  private static final double SLICE_HEIGHT = 0.9;

  enum RoomsMode {
    ROOM(
        'r',
        "Drag: a room    Drag a wall: move it    Shift+drag: a room, even from a wall    Ctrl+drag: erase"),
    BRUSH('b', "Drag: paint cells    Ctrl+drag: erase"),
    WALL('v', "Drag along edges: an inner wall    Ctrl+drag: take walls away"),
    DOOR('d', "Click an edge: a door, or a wall again"),
    WINDOW('n', "Click an edge: a window, or a wall again"),
    STAIRS('a', "Drag from a cell towards the top of the stairs    Ctrl+click: take them away");

    private final char key;
    private final String hint;

    RoomsMode(char key, String hint) {
      this.key = key;
      this.hint = hint;
    }
  }

  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final OptionValue<RoomsMode> mode =
      OptionValue.of(() -> this.chosenMode, chosen -> this.chosenMode = chosen);
  private RoomsMode chosenMode = RoomsMode.ROOM;
  private int storey;
  private boolean beginsNew;

  public RoomsTool(EditSession session, LibraryChoice libraryChoice) {
    this.session = session;
    this.libraryChoice = libraryChoice;
  }

  @Override
  public String hint() {
    return chosenMode.hint + "    R, B, V, D, N, A: modes    + and -: storey";
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        new ToolOption.Choice<>("Draw", mode),
        new ToolOption.Amount(
            "Storey",
            OptionValue.of(() -> (double) storey, wanted -> setStorey((int) Math.round(wanted))),
            -100,
            100),
        new ToolOption.Switch(
            "Slice", OptionValue.of(() -> Slice.COMPONENT.has(session.document(), 0), this::slice)),
        new ToolOption.PushButton("Use the chosen kit", this::dress),
        new ToolOption.PushButton("New set", () -> beginsNew = true));
  }

  @Override
  public boolean type(char key) {
    Optional<RoomsMode> named =
        Stream.of(RoomsMode.values()).filter(each -> each.key == key).findFirst();
    named.ifPresent(mode::set);
    int up = key == '+' || key == '=' ? 1 : key == '-' ? -1 : 0;
    setStorey(storey + up);
    return named.isPresent() || up != 0;
  }

  private void setStorey(int wanted) {
    if (wanted != storey) {
      storey = wanted;
      slice(Slice.COMPONENT.has(session.document(), 0));
    }
  }

  private void slice(boolean on) {
    PlanView view = view(session.world());
    double height =
        view.place()
            .transformPosition(
                new Vector3d(0, storey * view.storeyHeight() + SLICE_HEIGHT * view.wallHeight(), 0))
            .y;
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

  private int target(World world) {
    Document document = world.document();
    int active = session.selection().active();
    IntList all = new IntList();
    RoomsRecipe.COMPONENT.column(document).forEachRow(all::add);
    IntPredicate isOpen =
        node ->
            node >= 0
                && node < document.nodes().size()
                && RoomsRecipe.COMPONENT.has(document, node)
                && world.isShown(node)
                && !world.isLocked(node);
    return beginsNew
        ? -1
        : IntStream.concat(
                IntStream.of(
                    active,
                    active < 0 || active >= document.nodes().size()
                        ? -1
                        : Recipes.maker(document, active)),
                IntStream.range(0, all.size()).map(at -> all.get(all.size() - 1 - at)))
            .filter(isOpen)
            .findFirst()
            .orElse(-1);
  }

  private PlanView view(World world) {
    int node = target(world);
    if (node < 0) {
      return new PlanView(
          -1,
          FloorPlan.EMPTY,
          new Matrix4x3d(),
          storey,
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
        storey,
        kit.cell,
        kit.wallHeight,
        kit.storeyHeight);
  }

  /** A door or a window shows before it is clicked. */
  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    PlanView view = view(session.world());
    return hover == null || (chosenMode != RoomsMode.DOOR && chosenMode != RoomsMode.WINDOW)
        ? Optional.empty()
        : view.spot(hover.ray(), session.index())
            .flatMap(spot -> opening(view, spot))
            .filter(edit -> edit.kind().name().equals(chosenMode.name()))
            .map(edit -> edit);
  }

  private Optional<MarkEdges> opening(PlanView view, Vector2dc spot) {
    Site edge = view.edgeAt(spot);
    Heading across = edge.along().turned(1);
    long floors =
        IntStream.of(-1, 1).filter(side -> view.plan().has(edge.step(across, side))).count();
    EdgeKind kind =
        !view.plan().at(edge).name().equals(chosenMode.name())
            ? EdgeKind.valueOf(chosenMode.name())
            : floors == 2 ? EdgeKind.WALL : EdgeKind.NONE;
    return floors == 0
        ? Optional.empty()
        : Optional.of(new MarkEdges(view.node(), List.of(edge), kind));
  }

  @Override
  public Gesture press(Pointer start) {
    PlanView view = view(session.world());
    Optional<Vector2d> aimed = view.spot(start.ray(), session.index());
    Optional<Vector2d> pressed = view.spot(start.ray(), null);
    if (aimed.isEmpty()
        || pressed.isEmpty()
        || (view.node() < 0
            && (start.control()
                || (chosenMode != RoomsMode.ROOM && chosenMode != RoomsMode.BRUSH)))) {
      return Gesture.NONE;
    }
    beginsNew = false;
    Function<Vector2dc, Optional<? extends Edit>> edit =
        drag(view, start, aimed.get(), pressed.get());
    return new EditGesture(session) {
      @Override
      public void move(Pointer pointer) {
        view.spot(pointer.ray(), null).flatMap(edit).ifPresent(this::show);
      }

      @Override
      public Optional<List<OverlayShape>> overlay(ViewState viewState) {
        return Optional.of(List.of());
      }
    };
  }

  /**
   * The edit for each spot on the floor that the pointer comes to. It began at {@code from}, and
   * may have met a wall at {@code aimed}.
   */
  private Function<Vector2dc, Optional<? extends Edit>> drag(
      PlanView view, Pointer start, Vector2dc aimed, Vector2dc from) {
    Optional<Site> wall = movable(view, start, aimed);
    Set<Site> crossed = new LinkedHashSet<>();
    Vector2d last = new Vector2d(from);
    return to ->
        switch (chosenMode) {
          case ROOM ->
              wall.<Edit>map(edge ->
                      new MoveWall(
                          view.node(),
                          edge,
                          (int)
                              Math.round(
                                  edge.along() == Heading.EAST
                                      ? to.y() - from.y()
                                      : to.x() - from.x())))
                  .or(() ->
                      Optional.of(
                          painting(
                              view, Site.rectangle(view.cellAt(from), view.cellAt(to)), start)));
          case BRUSH -> {
            int steps = 1 + (int) (4 * last.distance(to));
            IntStream.rangeClosed(0, steps)
                .forEach(step ->
                    crossed.add(view.cellAt(last.lerp(to, step / (double) steps, new Vector2d()))));
            last.set(to);
            yield Optional.of(painting(view, List.copyOf(crossed), start));
          }
          case WALL ->
              Optional.of(
                  new MarkEdges(
                      view.node(),
                      edgesBetween(view, aimed, from, to),
                      start.control() ? EdgeKind.OPEN : EdgeKind.WALL));
          case DOOR, WINDOW -> opening(view, aimed);
          case STAIRS ->
              Optional.of(
                  new AddStairs(
                      view.node(),
                      view.cellAt(from),
                      start.control()
                          ? null
                          : from.distance(to) < 0.2
                              ? PlanView.side(from)
                              : Heading.of(to.x() - from.x(), to.y() - from.y())));
        };
  }

  private Optional<Site> movable(PlanView view, Pointer pointer, Vector2dc aimed) {
    return view.wallAt(aimed)
        .filter(_ -> chosenMode == RoomsMode.ROOM && !pointer.shift() && !pointer.control());
  }

  private static Edit painting(PlanView view, List<Site> cells, Pointer start) {
    return view.node() < 0
        ? new AddRooms("", List.of(), List.of(), List.of(), cells, new Vector3d())
        : new PaintRooms(view.node(), cells, start.control());
  }

  /** In a straight line between two corners; for a click, the edge that was aimed at. */
  private static List<Site> edgesBetween(
      PlanView view, Vector2dc aimed, Vector2dc from, Vector2dc to) {
    Site first = view.cornerAt(from);
    Site last = view.cornerAt(to);
    Heading way = Heading.of(last.u() - first.u(), last.v() - first.v());
    int count = ((last.u() - first.u()) * way.x + (last.v() - first.v()) * way.z) / 2;
    return count == 0
        ? List.of(view.edgeAt(aimed))
        : IntStream.range(0, count).mapToObj(at -> first.step(way, 2 * at + 1)).toList();
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    Pointer hover = viewState.hover();
    PlanView view = view(session.world());
    Vector2d spot = hover == null ? null : view.spot(hover.ray(), null).orElse(null);
    if (hover == null || spot == null) {
      return List.of();
    }
    Vector2dc aimed = view.spot(hover.ray(), session.index()).orElse(spot);
    Site middle = view.cellAt(spot);
    Stream<OverlayShape> grid =
        Site.rectangle(
                new Site(middle.u() - 2 * DRAWN_CELLS, middle.v() - 2 * DRAWN_CELLS, storey),
                new Site(middle.u() + 2 * DRAWN_CELLS, middle.v() + 2 * DRAWN_CELLS, storey))
            .stream()
            .filter(cell ->
                Math.hypot(cell.u() - middle.u(), cell.v() - middle.v()) < 2 * DRAWN_CELLS - 1)
            .flatMap(cell ->
                OverlayShape.inWorld(
                    OverlayShape.Style.AREA,
                    OverlayShape.Colour.FAINT,
                    viewState.view(),
                    view.outline(cell, cell)));
    List<List<Vector3d>> marked =
        switch (chosenMode) {
          case WALL, DOOR, WINDOW -> List.of(view.face(view.edgeAt(aimed)));
          case ROOM, BRUSH, STAIRS ->
              movable(view, hover, aimed)
                  .map(edge ->
                      MoveWall.run(view.plan(), edge).stream().limit(200).map(view::face).toList())
                  .orElse(List.of(view.outline(middle, middle)));
        };
    return Stream.concat(
            grid,
            marked.stream()
                .flatMap(points ->
                    OverlayShape.inWorld(
                        OverlayShape.Style.AREA,
                        hover.control() ? OverlayShape.Colour.ERASING : OverlayShape.Colour.ADDING,
                        viewState.view(),
                        points)))
        .toList();
  }
}
