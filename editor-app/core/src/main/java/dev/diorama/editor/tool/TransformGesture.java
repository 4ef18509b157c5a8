package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Move;
import dev.diorama.editor.edit.Sequence;
import dev.diorama.editor.edit.Transform;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
final class TransformGesture extends EditGesture {
  /** An axis is drawn this many pixels to each side, which is across any picture. */
  private static final double AXIS_REACH = 4000;

  private final TransformOptions guides;
  private final Selection selection;
  private final Projection view;
  private final boolean copying;
  private final Snapping magnet;
  private TransformMode motion;
  private Constraint constraint;
  private Pivot pivot;
  private Matrix4x3d frame;
  private @Nullable Pointer from;
  private @Nullable Pointer to;
  private TypedNumber typed = TypedNumber.NOTHING;
  private String amount = "";

  /** With no pointer to begin from, it begins at the first move. */
  TransformGesture(
      EditSession bench,
      TransformOptions guides,
      TransformMode motion,
      Constraint constraint,
      Projection view,
      @Nullable Pointer from,
      boolean copying) {
    super(bench);
    this.view = view;
    this.guides = guides;
    this.motion = motion;
    this.constraint = constraint;
    this.from = from;
    this.copying = copying;
    selection = bench.selection();
    magnet = new Snapping(guides, world, selection, this::index);
    pivot = guides.pivot();
    frame = pivot.frame(world, selection);
    if (copying) {
      show(new Duplicate());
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
      case 'g' -> motion = TransformMode.MOVE;
      case 'r' -> motion = TransformMode.ROTATE;
      case 's' -> motion = TransformMode.SCALE;
      default -> typed = typed.after(key);
    }
    update();
  }

  /** The same key again takes the other kind of axes, and a third time lets go. */
  private void constrain(Constraint wanted) {
    Pivot usual = guides.pivot();
    boolean again = wanted.equals(constraint);
    boolean second = again && pivot.equals(usual);
    constraint = again && !second ? Constraint.FREE : wanted;
    pivot = new Pivot(usual.about(), usual.local() != second);
    frame = pivot.frame(world, selection);
  }

  private void update() {
    Optional<DragProjection> travel =
        from == null || to == null
            ? Optional.empty()
            : Optional.of(new DragProjection(frame, constraint, from, to));
    Optional<Edit> edit =
        switch (motion) {
          case MOVE -> offset(travel).map(this::moving);
          case ROTATE -> degrees(travel).map(this::turning);
          case SCALE -> factor(travel).map(this::scaling);
        };
    edit.ifPresent(change ->
        show(copying ? new Sequence("Duplicate", List.of(new Duplicate(), change)) : change));
  }

  private Optional<Vector3d> offset(Optional<DragProjection> travel) {
    return typed
        .value()
        .map(length -> constraint.freeAxes().getFirst().direction().mul(length))
        .or(() ->
            travel.isEmpty()
                ? Optional.of(new Vector3d())
                : magnet.offset(travel.get(), pivot.local()));
  }

  private Optional<Double> degrees(Optional<DragProjection> travel) {
    return typed
        .value()
        .or(() ->
            travel.isEmpty()
                ? Optional.of(0.0)
                : travel
                    .get()
                    .angle(frame.transformDirection(turnAxis()))
                    .map(radians -> Math.toDegrees(radians))
                    .map(degrees ->
                        guides.snaps(travel.get().to()) ? guides.onAngle(degrees) : degrees));
  }

  private Optional<Double> factor(Optional<DragProjection> travel) {
    return typed
        .value()
        .or(() ->
            travel.map(
                way -> guides.snaps(way.to()) ? guides.onScaleStep(way.factor()) : way.factor()))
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
            .map(axis -> figure(offset.dot(axis.direction())))
            .collect(Collectors.joining(", "));
    // A free move follows the pointer, whichever way each node faces. Only a Transform
    // skips its pass over the selection while there is nothing to do yet.
    return (pivot.local() && constraint.axis() != null) || offset.lengthSquared() == 0
        ? Transform.move(world, pivot, offset)
        : new Move(world, frame.transformDirection(offset));
  }

  private Edit turning(double degrees) {
    amount = figure(degrees) + "°";
    double radians = Math.toRadians(degrees);
    return constraint.axis() != null
        ? Transform.rotate(world, pivot, turnAxis(), radians)
        : Transform.rotate(
            world, new Pivot(pivot.about(), false), frame.transformDirection(turnAxis()), radians);
  }

  private Edit scaling(double factor) {
    amount = figure(factor);
    Vector3d mask = constraint.mask();
    return Transform.scale(world, pivot, new Vector3d(1).sub(mask).fma(factor, mask));
  }

  private static String figure(double value) {
    return String.format(Locale.ROOT, "%.3f", value + 0).replaceFirst("\\.?0+$", "");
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
                motion.verb(),
                axes,
                typed.equals(TypedNumber.NOTHING) ? amount : typed.text() + "|"));
  }

  private List<Axis> drawnAxes() {
    Axis axis = constraint.axis();
    return axis == null
        ? List.of()
        : motion == TransformMode.ROTATE ? List.of(axis) : constraint.freeAxes();
  }

  @Override
  public Optional<List<OverlayShape>> marks(ViewState sight) {
    Projection view = sight.view();
    Vector3d origin = frame.getTranslation(new Vector3d());
    List<OverlayShape> marks = new ArrayList<>();
    if (view.faces(origin)) {
      Vector2d centre = view.project(origin);
      for (Axis axis : drawnAxes()) {
        Vector2d way =
            view.project(axis.in(frame).mul(10 * view.pixelSize(view.depth(origin))).add(origin))
                .sub(centre)
                .normalize(AXIS_REACH);
        if (way.isFinite()) {
          marks.add(
              new OverlayShape(
                  OverlayShape.Form.THIN_LINE,
                  axis.ink(),
                  false,
                  List.of(centre.sub(way, new Vector2d()), way.add(centre))));
        }
      }
      if (motion != TransformMode.MOVE && to != null) {
        marks.add(
            new OverlayShape(
                OverlayShape.Form.THIN_LINE,
                OverlayShape.Ink.PLAIN,
                false,
                List.of(centre, to.position())));
      }
      marks.add(OverlayShape.square(OverlayShape.Ink.PLAIN, false, centre, 2));
    }
    magnet
        .held()
        .filter(view::faces)
        .ifPresent(point ->
            marks.add(OverlayShape.square(OverlayShape.Ink.PLAIN, true, view.project(point), 4)));
    return Optional.of(marks);
  }
}
