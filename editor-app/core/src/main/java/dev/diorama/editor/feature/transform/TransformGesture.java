package dev.diorama.editor.feature.transform;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Moves, rotates or scales the selection, by a gizmo's handle or as in Blender: the pointer sets
 * the amount until a number is typed, and X, Y and Z hold it to an axis.
 */
public final class TransformGesture extends EditGesture {
  /** An axis is drawn this many pixels to each side, which is across any picture. */
  private static final double AXIS_LENGTH = 4000;

  private final TransformOptions transformOptions;
  private final Selection selection;
  private final Targets targets;
  private final Projection view;
  private final boolean copying;
  private final Snapping snapping;
  private TransformMode mode;
  private Constraint constraint;
  private Pivot pivot;
  private Matrix4x3d frame;
  private @Nullable Pointer from;
  private @Nullable Pointer to;
  private TypedNumber typed = TypedNumber.NOTHING;
  private String amount = "";

  /** With no pointer to begin from, it begins at the first move. */
  public TransformGesture(
      EditSession session,
      TransformOptions transformOptions,
      TransformMode mode,
      Constraint constraint,
      Projection view,
      @Nullable Pointer from,
      boolean copying) {
    super(session);
    this.view = view;
    this.transformOptions = transformOptions;
    this.mode = mode;
    this.constraint = constraint;
    this.from = from;
    this.copying = copying;
    selection = session.selection();
    targets = Targets.of(selection);
    snapping = new Snapping(transformOptions, world, selection, this::index);
    pivot = transformOptions.pivot();
    frame = pivot.frame(world, selection);
    if (copying) {
      show(new Duplicate(targets));
    }
  }

  @Override
  public void move(Pointer pointer) {
    from = from == null ? pointer : from;
    if (to != null || !pointer.position().equals(from.position())) {
      to = pointer;
      update();
    }
  }

  @Override
  public void type(char key) {
    switch (key) {
      case 'x', 'y', 'z', 'X', 'Y', 'Z' ->
          constrain(
              new Constraint(
                  Axis.valueOf(String.valueOf(Character.toUpperCase(key))),
                  Character.isUpperCase(key)));
      case 'g' -> mode = TransformMode.MOVE;
      case 'r' -> mode = TransformMode.ROTATE;
      case 's' -> mode = TransformMode.SCALE;
      default -> typed = typed.after(key);
    }
    update();
  }

  /**
   * The same key again switches between world and local axes, and a third time removes the
   * constraint.
   */
  private void constrain(Constraint wanted) {
    Pivot usual = transformOptions.pivot();
    boolean again = wanted.equals(constraint);
    boolean second = again && pivot.equals(usual);
    constraint = again && !second ? Constraint.FREE : wanted;
    pivot = new Pivot(usual.about(), usual.local() != second);
    frame = pivot.frame(world, selection);
  }

  private void update() {
    Optional<DragProjection> drag =
        from == null || to == null
            ? Optional.empty()
            : Optional.of(new DragProjection(frame, constraint, from, to));
    Optional<Edit> edit =
        switch (mode) {
          case MOVE -> offset(drag).map(this::moving);
          case ROTATE -> degrees(drag).map(this::turning);
          case SCALE -> factor(drag).map(this::scaling);
        };
    edit.ifPresent(change ->
        show(
            copying ? new Sequence("Duplicate", List.of(new Duplicate(targets), change)) : change));
  }

  private Optional<Vector3d> offset(Optional<DragProjection> drag) {
    return typed
        .value()
        .map(length -> constraint.freeAxes().getFirst().direction().mul(length))
        .or(() ->
            drag.isEmpty()
                ? Optional.of(new Vector3d())
                : snapping.offset(drag.get(), pivot.local()));
  }

  private Optional<Double> degrees(Optional<DragProjection> drag) {
    return typed
        .value()
        .or(() ->
            drag.isEmpty()
                ? Optional.of(0.0)
                : drag.get()
                    .angle(frame.transformDirection(turnAxis()))
                    .map(radians -> Math.toDegrees(radians))
                    .map(degrees ->
                        transformOptions.snaps(drag.get().to())
                            ? transformOptions.onAngle(degrees)
                            : degrees));
  }

  private Optional<Double> factor(Optional<DragProjection> drag) {
    return typed
        .value()
        .or(() ->
            drag.map(way ->
                transformOptions.snaps(way.to())
                    ? transformOptions.onScaleStep(way.factor())
                    : way.factor()))
        .or(() -> Optional.of(1.0));
  }

  /** In the frame. With no constraint it is the line of sight, so that a turn goes clockwise. */
  private Vector3d turnAxis() {
    Axis axis = constraint.axis();
    return axis != null
        ? axis.direction()
        : frame.invert(new Matrix4x3d()).transformDirection(view.forward());
  }

  private Edit moving(Vector3d offset) {
    amount =
        constraint.freeAxes().stream()
            .map(axis -> Decimals.shown(offset.dot(axis.direction())))
            .collect(Collectors.joining(", "));
    // A free move follows the pointer, whichever way each node faces.
    boolean own =
        pivot.local() && pivot.about() == Pivot.About.EACH_ORIGIN && constraint.axis() != null;
    return new Move(moved(), Decimals.round(own ? offset : frame.transformDirection(offset)), own);
  }

  private Targets moved() {
    return copying ? Targets.SELECTION : targets;
  }

  private Edit turning(double degrees) {
    amount = Decimals.shown(degrees) + "°";
    boolean constrained = constraint.axis() != null;
    return new Rotate(
        moved(),
        degrees,
        constrained ? turnAxis() : frame.transformDirection(turnAxis()),
        pivot.about(),
        constrained && pivot.local());
  }

  private Edit scaling(double factor) {
    amount = Decimals.shown(factor);
    Vector3d mask = constraint.mask();
    return new Scale(
        moved(), new Vector3d(1).sub(mask).fma(factor, mask), pivot.about(), pivot.local());
  }

  @Override
  public Optional<String> hint() {
    String axes =
        constraint.axis() == null
            ? ""
            : (pivot.local() ? " local " : " ")
                + drawnAxes().stream().map(Axis::name).collect(Collectors.joining());
    return Optional.of(
        "%s%s:  %s        X, Y, Z: axis    Shift+X: plane    Type a number    Ctrl: snap    Enter: done    Escape: cancel"
            .formatted(
                mode.verb(),
                axes,
                typed.equals(TypedNumber.NOTHING) ? amount : typed.text() + "|"));
  }

  private List<Axis> drawnAxes() {
    Axis axis = constraint.axis();
    return axis == null
        ? List.of()
        : mode == TransformMode.ROTATE ? List.of(axis) : constraint.freeAxes();
  }

  @Override
  public Optional<List<OverlayShape>> overlay(ViewState viewState) {
    Projection view = viewState.view();
    Vector3d origin = frame.getTranslation(new Vector3d());
    List<OverlayShape> overlay = new ArrayList<>();
    if (view.faces(origin)) {
      Vector2d centre = view.project(origin);
      for (Axis axis : drawnAxes()) {
        Vector2d way =
            view.project(axis.in(frame).mul(10 * view.pixelSize(view.depth(origin))).add(origin))
                .sub(centre)
                .normalize(AXIS_LENGTH);
        if (way.isFinite()) {
          overlay.add(
              new OverlayShape(
                  OverlayShape.Style.THIN_LINE,
                  axis.colour(),
                  false,
                  List.of(centre.sub(way, new Vector2d()), way.add(centre))));
        }
      }
      if (mode != TransformMode.MOVE && to != null) {
        overlay.add(
            new OverlayShape(
                OverlayShape.Style.THIN_LINE,
                OverlayShape.Colour.PLAIN,
                false,
                List.of(centre, to.position())));
      }
      overlay.add(OverlayShape.square(OverlayShape.Colour.PLAIN, false, centre, 2));
    }
    snapping
        .snappedTo()
        .filter(_ -> mode == TransformMode.MOVE && typed.value().isEmpty())
        .filter(view::faces)
        .ifPresent(point ->
            overlay.add(
                OverlayShape.square(OverlayShape.Colour.PLAIN, true, view.project(point), 4)));
    return Optional.of(overlay);
  }
}
