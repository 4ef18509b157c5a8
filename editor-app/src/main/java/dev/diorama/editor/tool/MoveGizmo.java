package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Three arrows and three panes at a point, of one size on screen however far away that is. */
record MoveGizmo(Vector3fc pivot, Projection view) {
  // In pixels.
  private static final float LENGTH = 84;
  private static final float GAP = 10;
  private static final float HEAD_LENGTH = 15;
  private static final float HEAD_HALF_WIDTH = 5.5f;
  private static final float PANE_FROM = 22;
  private static final float PANE_TO = 42;
  private static final float REACH = 7;

  /** An arrow seen more nearly end on, or a pane edge on, would fling the selection far away. */
  private static final float LEAST_SLANT = 0.15f;

  /** The arrow along an axis, or the pane across it. */
  record Handle(Axis axis, boolean pane) {}

  /** Those that can be used from here, back to front. */
  List<Handle> handles() {
    List<Handle> handles = new ArrayList<>();
    if (view.depth(pivot) > view.camera().lens().near()) {
      for (Axis axis : Axis.values()) {
        Vector3f sight = sight();
        if (Math.abs(sight.dot(axis.direction())) > LEAST_SLANT) {
          handles.addFirst(new Handle(axis, true));
        }
        if (sight.cross(axis.direction()).length() > LEAST_SLANT) {
          handles.addLast(new Handle(axis, false));
        }
      }
    }
    return handles;
  }

  Optional<Handle> handleAt(Vector2fc point) {
    ToDoubleFunction<Handle> distance =
        handle ->
            marks(handle, false).stream()
                .mapToDouble(mark -> mark.distance(point))
                .min()
                .orElseThrow();
    return handles().stream()
        .filter(handle -> distance.applyAsDouble(handle) <= REACH)
        .min(Comparator.comparingDouble(distance));
  }

  List<Mark> marks(Handle handle, boolean hot) {
    Mark.Ink ink = handle.axis().ink();
    if (handle.pane()) {
      return List.of(new Mark(Mark.Form.PANE, ink, hot, pane(handle.axis())));
    }
    Vector2f start = project(handle.axis().direction().mul(GAP));
    Vector2f end = project(handle.axis().direction().mul(LENGTH - HEAD_LENGTH));
    Vector2f along = end.sub(start, new Vector2f()).normalize();
    Vector2f across = new Vector2f(along).perpendicular().mul(HEAD_HALF_WIDTH);
    List<Vector2fc> head =
        List.of(
            along.mul(HEAD_LENGTH).add(end),
            end.add(across, new Vector2f()),
            end.sub(across, new Vector2f()));
    return List.of(
        new Mark(Mark.Form.LINE, ink, hot, List.of(start, end)),
        new Mark(Mark.Form.SOLID, ink, hot, head));
  }

  private List<Vector2fc> pane(Axis normal) {
    Vector3f u = normal.next().direction();
    Vector3f v = normal.next().next().direction();
    BiFunction<Float, Float, Vector2fc> corner =
        (a, b) -> project(new Vector3f().fma(a, u).fma(b, v));
    return List.of(
        corner.apply(PANE_FROM, PANE_FROM),
        corner.apply(PANE_TO, PANE_FROM),
        corner.apply(PANE_TO, PANE_TO),
        corner.apply(PANE_FROM, PANE_TO));
  }

  private Vector2f project(Vector3f pixelsFromPivot) {
    return view.project(pixelsFromPivot.mul(view.pixelSize(view.depth(pivot))).add(pivot));
  }

  /** How far a handle goes if it is taken by one ray and brought to another. */
  Optional<Vector3f> travel(Handle handle, Ray from, Ray to) {
    Vector3f axis = handle.axis().direction();
    // An arrow slides in the plane that holds it and best faces the camera.
    Vector3f normal = handle.pane() ? axis : sight().fma(-sight().dot(axis), axis);
    Vector3f free = handle.pane() ? new Vector3f(1).sub(axis) : axis;
    return from.onPlane(pivot, normal)
        .flatMap(start -> to.onPlane(pivot, normal).map(end -> end.sub(start).mul(free)));
  }

  private Vector3f sight() {
    Vector2f seen = view.project(pivot);
    return new Vector3f(view.ray(seen.x, seen.y).direction());
  }
}
