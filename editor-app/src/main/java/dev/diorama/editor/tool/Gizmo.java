package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.Mark.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A motion's handles in a frame, of one size on screen however far away that is. */
record Gizmo(Motion motion, Matrix4x3fc frame, Projection view) {
  // In pixels.
  static final float RING = 70;
  private static final float OUTER_RING = 86;
  private static final float LENGTH = 84;
  private static final float GAP = 14;
  private static final float HEAD_LENGTH = 15;
  private static final float HEAD_HALF_WIDTH = 5.5f;
  private static final float KNOB = 4;
  private static final float PANE_FROM = 24;
  private static final float PANE_TO = 42;
  private static final float REACH = 7;

  /** Those that can be used from here, back to front. */
  List<Constraint> handles() {
    if (!view.faces(pivot())) {
      return List.of();
    }
    List<Constraint> handles = new ArrayList<>(List.of(Constraint.FREE));
    for (Axis axis : Axis.values()) {
      if (motion != Motion.ROTATE && Math.abs(sight().dot(axis.in(frame))) > Travel.LEAST_SLANT) {
        handles.addFirst(new Constraint(axis, true));
      }
      if (motion == Motion.ROTATE || sight().cross(axis.in(frame)).length() > Travel.LEAST_SLANT) {
        handles.addLast(new Constraint(axis, false));
      }
    }
    return handles;
  }

  Optional<Constraint> handleAt(Vector2fc point) {
    ToDoubleFunction<Constraint> distance =
        handle ->
            marks(handle, false).stream()
                .mapToDouble(mark -> mark.distance(point))
                .min()
                .orElseThrow();
    return handles().stream()
        .filter(handle -> distance.applyAsDouble(handle) <= REACH)
        .min(Comparator.comparingDouble(distance));
  }

  List<Mark> marks(Constraint handle, boolean hot) {
    Axis axis = handle.axis();
    Mark.Ink ink = handle.ink();
    if (motion == Motion.ROTATE) {
      return List.of(new Mark(axis == null ? Form.THIN_LINE : Form.LINE, ink, hot, ring(axis)));
    }
    if (axis == null) {
      return List.of(Mark.square(ink, hot, view.project(pivot()), KNOB));
    }
    if (handle.plane()) {
      return List.of(new Mark(Form.PANE, ink, hot, pane(axis)));
    }
    Vector2f start = project(axis.in(frame).mul(GAP));
    Vector2f end = project(axis.in(frame).mul(LENGTH - HEAD_LENGTH));
    return List.of(
        new Mark(Form.LINE, ink, hot, List.of(start, end)),
        motion == Motion.MOVE
            ? new Mark(Form.SOLID, ink, hot, head(start, end))
            : Mark.square(ink, hot, end, KNOB));
  }

  private static List<Vector2fc> head(Vector2fc start, Vector2fc end) {
    Vector2f along = end.sub(start, new Vector2f()).normalize();
    Vector2f across = new Vector2f(along).perpendicular().mul(HEAD_HALF_WIDTH);
    return List.of(
        along.mul(HEAD_LENGTH).add(end),
        end.add(across, new Vector2f()),
        end.sub(across, new Vector2f()));
  }

  private List<Vector2fc> pane(Axis normal) {
    Vector3f u = normal.next().in(frame);
    Vector3f v = normal.next().next().in(frame);
    BiFunction<Float, Float, Vector2fc> corner =
        (a, b) -> project(new Vector3f().fma(a, u).fma(b, v));
    return List.of(
        corner.apply(PANE_FROM, PANE_FROM),
        corner.apply(PANE_TO, PANE_FROM),
        corner.apply(PANE_TO, PANE_TO),
        corner.apply(PANE_FROM, PANE_TO));
  }

  /** A ring that faces the camera is whole; any other shows its near half. */
  private List<Vector2fc> ring(@Nullable Axis axis) {
    Vector3f normal = axis == null ? view.forward() : axis.in(frame);
    Vector3f near = sight().negate().fma(sight().dot(normal), normal);
    boolean whole = axis == null || near.length() < 2 * Travel.LEAST_SLANT;
    Vector3f spoke =
        axis == null
            ? new Vector3f(OUTER_RING, 0, 0).rotate(view.camera().orientation())
            : (whole ? axis.next().in(frame) : near).normalize(RING);
    return Mark.arc(normal, spoke, whole ? Math.PI : Math.PI / 2).stream()
        .<Vector2fc>map(this::project)
        .toList();
  }

  private Vector2f project(Vector3f pixelsFromPivot) {
    return view.project(pixelsFromPivot.mul(view.pixelSize(view.depth(pivot()))).add(pivot()));
  }

  private Vector3f pivot() {
    return frame.getTranslation(new Vector3f());
  }

  private Vector3f sight() {
    return view.towards(pivot());
  }
}
