package dev.diorama.editor.feature.transform;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.OverlayShape.Style;
import dev.diorama.editor.tool.TransformMode;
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

/** A transform's handles in a frame, of one size on screen however far away that is. */
record Gizmo(TransformMode mode, Matrix4x3dc frame, Projection view) {
  // In pixels.
  static final double RING = 70;
  private static final double OUTER_RING = 86;
  private static final double LENGTH = 84;
  private static final double GAP = 14;
  private static final double HEAD_LENGTH = 15;
  private static final double HEAD_HALF_WIDTH = 5.5;
  private static final double HANDLE_HALF_SIZE = 4;
  private static final double PLANE_FROM = 24;
  private static final double PLANE_TO = 42;
  private static final double PICK_DISTANCE = 7;

  /** Those that can be used from here, back to front. */
  List<Constraint> handles() {
    if (!view.faces(pivot())) {
      return List.of();
    }
    List<Constraint> handles = new ArrayList<>(List.of(Constraint.FREE));
    for (Axis axis : Axis.values()) {
      if (mode != TransformMode.ROTATE
          && Math.abs(viewDirection().dot(axis.in(frame))) > DragProjection.MIN_VIEW_ANGLE) {
        handles.addFirst(new Constraint(axis, true));
      }
      if (mode == TransformMode.ROTATE
          || viewDirection().cross(axis.in(frame)).length() > DragProjection.MIN_VIEW_ANGLE) {
        handles.addLast(new Constraint(axis, false));
      }
    }
    return handles;
  }

  Optional<Constraint> handleAt(Vector2dc point) {
    ToDoubleFunction<Constraint> distance =
        handle ->
            shapes(handle, false).stream()
                .mapToDouble(shape -> shape.distance(point))
                .min()
                .orElseThrow();
    return handles().stream()
        .filter(handle -> distance.applyAsDouble(handle) <= PICK_DISTANCE)
        .min(Comparator.comparingDouble(distance));
  }

  List<OverlayShape> shapes(Constraint handle, boolean highlighted) {
    Axis axis = handle.axis();
    OverlayShape.Colour colour = handle.colour();
    if (mode == TransformMode.ROTATE) {
      return List.of(
          new OverlayShape(
              axis == null ? Style.THIN_LINE : Style.LINE, colour, highlighted, ring(axis)));
    }
    if (axis == null) {
      return List.of(
          OverlayShape.square(colour, highlighted, view.project(pivot()), HANDLE_HALF_SIZE));
    }
    if (handle.plane()) {
      return List.of(new OverlayShape(Style.TRANSLUCENT, colour, highlighted, planeHandle(axis)));
    }
    Vector2d start = project(axis.in(frame).mul(GAP));
    Vector2d end = project(axis.in(frame).mul(LENGTH - HEAD_LENGTH));
    return List.of(
        new OverlayShape(Style.LINE, colour, highlighted, List.of(start, end)),
        mode == TransformMode.MOVE
            ? new OverlayShape(Style.SOLID, colour, highlighted, head(start, end))
            : OverlayShape.square(colour, highlighted, end, HANDLE_HALF_SIZE));
  }

  private static List<Vector2dc> head(Vector2dc start, Vector2dc end) {
    Vector2d along = end.sub(start, new Vector2d()).normalize();
    Vector2d across = new Vector2d(along).perpendicular().mul(HEAD_HALF_WIDTH);
    return List.of(
        along.mul(HEAD_LENGTH).add(end),
        end.add(across, new Vector2d()),
        end.sub(across, new Vector2d()));
  }

  private List<Vector2dc> planeHandle(Axis normal) {
    Vector3d u = normal.next().in(frame);
    Vector3d v = normal.next().next().in(frame);
    BiFunction<Double, Double, Vector2dc> corner =
        (a, b) -> project(new Vector3d().fma(a, u).fma(b, v));
    return List.of(
        corner.apply(PLANE_FROM, PLANE_FROM),
        corner.apply(PLANE_TO, PLANE_FROM),
        corner.apply(PLANE_TO, PLANE_TO),
        corner.apply(PLANE_FROM, PLANE_TO));
  }

  /** A ring that faces the camera is whole; any other shows its near half. */
  private List<Vector2dc> ring(@Nullable Axis axis) {
    Vector3d normal = axis == null ? view.forward() : axis.in(frame);
    Vector3d near = viewDirection().negate().fma(viewDirection().dot(normal), normal);
    boolean whole = axis == null || near.length() < 2 * DragProjection.MIN_VIEW_ANGLE;
    Vector3d radius =
        axis == null
            ? new Vector3d(OUTER_RING, 0, 0).rotate(view.camera().orientation())
            : (whole ? axis.next().in(frame) : near).normalize(RING);
    return OverlayShape.arc(normal, radius, whole ? Math.PI : Math.PI / 2).stream()
        .<Vector2dc>map(this::project)
        .toList();
  }

  private Vector2d project(Vector3d pixelsFromPivot) {
    return view.project(pixelsFromPivot.mul(view.pixelSize(view.depth(pivot()))).add(pivot()));
  }

  private Vector3d pivot() {
    return frame.getTranslation(new Vector3d());
  }

  private Vector3d viewDirection() {
    return view.towards(pivot());
  }
}
