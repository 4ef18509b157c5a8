package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.rooms.MarkEdges.EdgeKind;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ViewState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/** One drag of the rooms tool. Its points are on the floor of one storey, in cells. */
final class RoomsGesture extends EditGesture {
  /** A drag of less than this share of a cell gives stairs no direction. */
  private static final double CLICK_DISTANCE = 0.2;

  private final PlanView view;
  private final RoomsMode mode;
  private final boolean erasing;
  private final Vector2dc aimed;
  private final Vector2dc from;
  private final Optional<Site> grabbedWall;
  private final Set<Site> brushed = new LinkedHashSet<>();
  private Vector2dc last;

  /** The press met the floor at {@code from}, and any wall in front of that at {@code aimed}. */
  RoomsGesture(
      EditSession session,
      PlanView view,
      RoomsMode mode,
      Pointer start,
      Vector2dc aimed,
      Vector2dc from) {
    super(session);
    this.view = view;
    this.mode = mode;
    this.aimed = aimed;
    this.from = from;
    erasing = start.control();
    grabbedWall = movableWall(view, mode, start, aimed);
    last = from;
  }

  /** The wall that a press here would drag. */
  static Optional<Site> movableWall(
      PlanView view, RoomsMode mode, Pointer pointer, Vector2dc aimed) {
    return mode == RoomsMode.ROOM && !pointer.shift() && !pointer.control()
        ? view.wallAt(aimed)
        : Optional.empty();
  }

  /** Puts the mode's door or window on an edge, or takes away the one that is there. */
  static Optional<MarkEdges> toggleOpening(PlanView view, RoomsMode mode, Vector2dc aimed) {
    EdgeKind opening = mode.opening();
    Site edge = view.edgeAt(aimed);
    Heading across = edge.along().turned(1);
    long floors =
        IntStream.of(-1, 1).filter(side -> view.plan().has(edge.step(across, side))).count();
    if (opening == null || floors == 0) {
      return Optional.empty();
    }
    EdgeKind closed = floors == 2 ? EdgeKind.WALL : EdgeKind.NONE;
    return Optional.of(
        new MarkEdges(
            view.node(), List.of(edge), view.plan().at(edge) == opening.mark() ? closed : opening));
  }

  @Override
  public void move(Pointer pointer) {
    view.spot(pointer.ray(), null).flatMap(this::editUpTo).ifPresent(this::show);
  }

  @Override
  public Optional<List<OverlayShape>> overlay(ViewState viewState) {
    return Optional.of(new PlanOverlay(view, viewState.view()).openings().toList());
  }

  private Optional<? extends Edit> editUpTo(Vector2dc to) {
    return switch (mode) {
      case ROOM ->
          Optional.of(
              grabbedWall.isPresent()
                  ? moving(grabbedWall.get(), to)
                  : painting(Site.rectangle(view.cellAt(from), view.cellAt(to))));
      case BRUSH -> Optional.of(painting(brushTo(to)));
      case WALL ->
          Optional.of(
              new MarkEdges(view.node(), edgesUpTo(to), erasing ? EdgeKind.OPEN : EdgeKind.WALL));
      case DOOR, WINDOW -> toggleOpening(view, mode, aimed);
      case STAIRS ->
          Optional.of(new AddStairs(view.node(), view.cellAt(from), erasing ? null : wayUp(to)));
    };
  }

  private Edit moving(Site wall, Vector2dc to) {
    double cells = wall.along() == Heading.EAST ? to.y() - from.y() : to.x() - from.x();
    return new MoveWall(view.node(), wall, (int) Math.round(cells));
  }

  private Edit painting(List<Site> cells) {
    return view.node() < 0
        ? new AddRooms("", List.of(), List.of(), List.of(), cells, new Vector3d())
        : new PaintRooms(view.node(), cells, erasing);
  }

  /** Extends the stroke, and returns all its cells. */
  private List<Site> brushTo(Vector2dc to) {
    int steps = 1 + (int) (4 * last.distance(to));
    for (int step = 0; step <= steps; step++) {
      brushed.add(view.cellAt(last.lerp(to, step / (double) steps, new Vector2d())));
    }
    last = to;
    return List.copyOf(brushed);
  }

  /** In a straight line between two corners; for a click, the edge that was aimed at. */
  private List<Site> edgesUpTo(Vector2dc to) {
    Site first = view.cornerAt(from);
    Site end = view.cornerAt(to);
    Heading way = Heading.of(end.u() - first.u(), end.v() - first.v());
    int count = ((end.u() - first.u()) * way.x + (end.v() - first.v()) * way.z) / 2;
    return count == 0
        ? List.of(view.edgeAt(aimed))
        : IntStream.range(0, count).mapToObj(at -> first.step(way, 2 * at + 1)).toList();
  }

  private Heading wayUp(Vector2dc to) {
    return from.distance(to) < CLICK_DISTANCE
        ? PlanView.side(from)
        : Heading.of(to.x() - from.x(), to.y() - from.y());
  }
}
