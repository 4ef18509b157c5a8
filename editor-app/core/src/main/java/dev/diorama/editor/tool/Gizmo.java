package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.OverlayShape.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A motion's handles in a frame, of one size on screen however far away that is. */
record Gizmo(TransformMode motion, Matrix4x3dc frame, Projection view) {
  // In pixels.
  static final double RING = 70;
  private static final double OUTER_RING = 86;
  private static final double LENGTH = 84;
  private static final double GAP = 14;
  private static final double HEAD_LENGTH = 15;
  private static final double HEAD_HALF_WIDTH = 5.5;
  private static final double KNOB = 4;
  private static final double PANE_FROM = 24;
  private static final double PANE_TO = 42;
  private static final double REACH = 7;

  /** Those that can be used from here, back to front. */
  List<Constraint> handles() {
    if (!view.faces(pivot())) {
      return List.of();
    }
    List<Constraint> handles = new ArrayList<>(List.of(Constraint.FREE));
    for (Axis axis : Axis.values()) {
      if (motion != TransformMode.ROTATE
          && Math.abs(sight().dot(axis.in(frame))) > DragProjection.LEAST_SLANT) {
        handles.addFirst(new Constraint(axis, true));
      }
      if (motion == TransformMode.ROTATE
          || sight().cross(axis.in(frame)).length() > DragProjection.LEAST_SLANT) {
        handles.addLast(new Constraint(axis, false));
      }
    }
    return handles;
  }

  Optional<Constraint> handleAt(Vector2dc point) {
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

  List<OverlayShape> marks(Constraint handle, boolean hot) {
    Axis axis = handle.axis();
    OverlayShape.Ink ink = handle.ink();
    if (motion == TransformMode.ROTATE) {
      return List.of(
          new OverlayShape(axis == null ? Form.THIN_LINE : Form.LINE, ink, hot, ring(axis)));
    }
    if (axis == null) {
      return List.of(OverlayShape.square(ink, hot, view.project(pivot()), KNOB));
    }
    if (handle.plane()) {
      return List.of(new OverlayShape(Form.PANE, ink, hot, pane(axis)));
    }
    Vector2d start = project(axis.in(frame).mul(GAP));
    Vector2d end = project(axis.in(frame).mul(LENGTH - HEAD_LENGTH));
    return List.of(
        new OverlayShape(Form.LINE, ink, hot, List.of(start, end)),
        motion == TransformMode.MOVE
            ? new OverlayShape(Form.SOLID, ink, hot, head(start, end))
            : OverlayShape.square(ink, hot, end, KNOB));
  }

  private static List<Vector2dc> head(Vector2dc start, Vector2dc end) {
    Vector2d along = end.sub(start, new Vector2d()).normalize();
    Vector2d across = new Vector2d(along).perpendicular().mul(HEAD_HALF_WIDTH);
    return List.of(
        along.mul(HEAD_LENGTH).add(end),
        end.add(across, new Vector2d()),
        end.sub(across, new Vector2d()));
  }

  private List<Vector2dc> pane(Axis normal) {
    Vector3d u = normal.next().in(frame);
    Vector3d v = normal.next().next().in(frame);
    BiFunction<Double, Double, Vector2dc> corner =
        (a, b) -> project(new Vector3d().fma(a, u).fma(b, v));
    return List.of(
        corner.apply(PANE_FROM, PANE_FROM),
        corner.apply(PANE_TO, PANE_FROM),
        corner.apply(PANE_TO, PANE_TO),
        corner.apply(PANE_FROM, PANE_TO));
  }

  /** A ring that faces the camera is whole; any other shows its near half. */
  private List<Vector2dc> ring(@Nullable Axis axis) {
    Vector3d normal = axis == null ? view.forward() : axis.in(frame);
    Vector3d near = sight().negate().fma(sight().dot(normal), normal);
    boolean whole = axis == null || near.length() < 2 * DragProjection.LEAST_SLANT;
    Vector3d spoke =
        axis == null
            ? new Vector3d(OUTER_RING, 0, 0).rotate(view.camera().orientation())
            : (whole ? axis.next().in(frame) : near).normalize(RING);
    return OverlayShape.arc(normal, spoke, whole ? Math.PI : Math.PI / 2).stream()
        .<Vector2dc>map(this::project)
        .toList();
  }

  private Vector2d project(Vector3d pixelsFromPivot) {
    return view.project(pixelsFromPivot.mul(view.pixelSize(view.depth(pivot()))).add(pivot()));
  }

  private Vector3d pivot() {
    return frame.getTranslation(new Vector3d());
  }

  private Vector3d sight() {
    return view.towards(pivot());
  }
}
