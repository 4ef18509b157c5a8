package dev.diorama.editor.feature.road;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.terrain.TerrainPoint;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The handles of existing curves: a square on each point, and on the selected curve a smaller one
 * in the middle of each span, which adds a point.
 */
final class CurveEditor {
  /** A press within this many pixels of a handle takes it. */
  static final double PICK_DISTANCE = 9;

  /** {@code index} is that of its point, or of the one that it would add. */
  private record Handle(int node, int index, boolean adds, Vector3dc at) {}

  private final EditSession session;
  private int activeNode = -1;
  private int activeIndex;

  CurveEditor(EditSession session) {
    this.session = session;
  }

  private Stream<Handle> handles(World world, int selected) {
    return IntStream.concat(IntStream.of(selected), Curve.all(world.document()))
        .distinct()
        .filter(node -> node >= 0 && world.isShown(node) && !world.isLocked(node))
        .boxed()
        .flatMap(node ->
            CurveView.of(world, node, session.context()).stream()
                .flatMap(curve -> {
                  List<Vector3d> points = curve.points();
                  List<Vector3d> middles = node == selected ? curve.middles() : List.of();
                  return Stream.concat(
                      IntStream.range(0, points.size())
                          .mapToObj(i -> new Handle(node, i, false, points.get(i))),
                      IntStream.range(0, middles.size())
                          .mapToObj(i -> new Handle(node, i + 1, true, middles.get(i))));
                }));
  }

  /** The selected curve, or the path that a selected instance stands on. */
  private static int selected(Document document, Selection selection) {
    int node = selection.active();
    return node >= 0 && Recipes.maker(document, node) >= 0 ? Recipes.maker(document, node) : node;
  }

  private static double distance(Handle handle, @Nullable Pointer pointer) {
    return pointer == null ? Double.POSITIVE_INFINITY : pointer.distanceTo(handle.at);
  }

  List<OverlayShape> overlay(ViewState viewState) {
    World world = viewState.world();
    Projection view = viewState.view();
    int selected = selected(world.document(), viewState.selection());
    Stream<OverlayShape> lines =
        IntStream.concat(
                IntStream.of(selected),
                Curve.all(world.document())
                    .filter(node -> Recipes.of(world.document(), node) == null))
            .distinct()
            .filter(node -> node >= 0 && world.isShown(node))
            .boxed()
            .flatMap(node -> CurveView.of(world, node, session.context()).stream())
            .flatMap(curve -> curve.outline(view, OverlayShape.Colour.PLAIN));
    Stream<OverlayShape> squares =
        handles(world, selected)
            .filter(handle -> view.faces(handle.at))
            .map(handle ->
                OverlayShape.square(
                    handle.adds ? OverlayShape.Colour.ADDING : OverlayShape.Colour.PLAIN,
                    distance(handle, viewState.hover()) <= PICK_DISTANCE
                        || (!handle.adds
                            && handle.node == selected
                            && handle.node == activeNode
                            && handle.index == activeIndex),
                    view.project(handle.at),
                    handle.adds ? 3 : 4.5));
    return Stream.concat(lines, squares).toList();
  }

  /** A copy to change; empty for a node that has no curve. */
  private List<CurvePoint> points(int node) {
    Document document = session.document();
    return node >= 0 && document.has(EntityType.NODE, node)
        ? new ArrayList<>(CurvePoints.curve(document, node).map(Curve::points).orElse(List.of()))
        : new ArrayList<>();
  }

  private static Edit setting(int node, List<CurvePoint> points) {
    return CurvePoints.FIELD.set(Targets.of(node), List.copyOf(points));
  }

  /**
   * Nothing if the press is on no handle. With Shift, it lengthens the selected curve at its nearer
   * end.
   */
  Optional<Gesture> press(Pointer pointer) {
    int selected = selected(session.document(), session.selection());
    List<Handle> all = handles(session.world(), selected).toList();
    int count = points(selected).size();
    Optional<Handle> end =
        all.stream()
            .filter(each ->
                pointer.shift()
                    && each.node == selected
                    && !each.adds
                    && (each.index == 0 || each.index == count - 1))
            .min(Comparator.comparingDouble(each -> distance(each, pointer)))
            .map(each -> new Handle(each.node, each.index == 0 ? 0 : count, true, each.at));
    return end.or(() ->
            all.stream()
                .filter(each -> distance(each, pointer) <= PICK_DISTANCE)
                .min(Comparator.comparingDouble(each -> distance(each, pointer))))
        .map(handle -> {
          session.history().select(Selection.of(handle.node));
          activeNode = handle.node;
          activeIndex = handle.index;
          if (pointer.control() && !handle.adds) {
            removeActive();
            return Gesture.NONE;
          }
          return drag(handle, pointer);
        });
  }

  private Gesture drag(Handle handle, Pointer start) {
    List<CurvePoint> before = points(handle.node);
    return new EditGesture(session) {
      private boolean hasMoved = handle.adds;

      @Override
      public void move(Pointer pointer) {
        hasMoved |= !pointer.isNear(start);
        TerrainPoint.along(world, pointer.ray(), session.context())
            .map(TerrainPoint::inWorld)
            .or(() -> pointer.ray().onPlane(handle.at, Axis.Y.direction()))
            .filter(_ -> hasMoved)
            .ifPresent(to -> {
              Vector2d at =
                  plan(world.matrix(handle.node, new Matrix4x3d()).invert().transformPosition(to));
              List<CurvePoint> points = new ArrayList<>(before);
              if (handle.adds) {
                points.add(handle.index, CurvePoint.of(at.x, at.y));
              } else {
                points.set(handle.index, points.get(handle.index).movedTo(at));
              }
              show(setting(handle.node, points));
            });
      }
    };
  }

  /** To a centimetre, which keeps the project's text short. */
  static Vector2d plan(Vector3dc point) {
    return new Vector2d(Math.rint(point.x() * 100) / 100 + 0, Math.rint(point.z() * 100) / 100 + 0);
  }

  /** The point that was last pressed, while its curve is selected. */
  Optional<CurvePoint> active() {
    return activeNode == session.selection().active()
        ? points(activeNode).stream().skip(activeIndex).findFirst()
        : Optional.empty();
  }

  /** The active point's own width, or else its curve's. */
  Optional<Double> activeWidth() {
    return active()
        .map(point ->
            point.width() > 0
                ? point.width()
                : CurvePoints.curve(session.document(), activeNode).orElseThrow().width());
  }

  void changeActive(UnaryOperator<CurvePoint> change) {
    active()
        .ifPresent(point -> {
          List<CurvePoint> points = points(activeNode);
          points.set(activeIndex, change.apply(point));
          session.apply(setting(activeNode, points));
        });
  }

  void removeActive() {
    active()
        .ifPresent(_ -> {
          List<CurvePoint> points = points(activeNode);
          points.remove(activeIndex);
          session.apply(setting(activeNode, points));
          activeNode = -1;
        });
  }
}
