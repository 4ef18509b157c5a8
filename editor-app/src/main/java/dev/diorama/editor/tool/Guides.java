package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Pivot;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The pivot and the snapping, which all tools share. */
public final class Guides {
  /** What a point snaps to. */
  enum Target {
    GRID,
    VERTEX,
    SURFACE
  }

  private final Value<Boolean> local = Value.of(false);
  private final Value<Pivot.About> about = Value.of(Pivot.About.CENTRE);
  private final Value<Boolean> snapping = Value.of(false);
  private final Value<Target> target = Value.of(Target.GRID);
  private final Value<Double> step = Value.of(1.0);
  private final Value<Double> angle = Value.of(15.0);
  private final Value<Double> scaleStep = Value.of(0.1);

  Guides() {}

  public Option.Switch localAxes() {
    return new Option.Switch("Local axes", local);
  }

  public Option.Choice<?> pivotChoice() {
    return new Option.Choice<>("Pivot", about);
  }

  public Option.Switch snap() {
    return new Option.Switch("Snap", snapping);
  }

  public Option.Choice<?> snapTarget() {
    return new Option.Choice<>("Snap to", target);
  }

  /** Those that bear on a motion's snapping. */
  List<Option> snapOptions(Motion motion) {
    return switch (motion) {
      case MOVE -> List.of(snap(), snapTarget(), Option.Amount.positive("Step", step));
      case ROTATE -> List.of(snap(), new Option.Amount("Angle", angle, 0.01, 180));
      case SCALE -> List.of(snap(), Option.Amount.positive("Scale step", scaleStep));
    };
  }

  Pivot pivot() {
    return new Pivot(about.get(), local.get());
  }

  /** Control turns snapping the other way for as long as it is held. */
  boolean snaps(Pointer pointer) {
    return snapping.get() != pointer.control();
  }

  Target target() {
    return target.get();
  }

  double angle() {
    return angle.get();
  }

  Vector3d onGrid(Vector3dc point) {
    double size = step.get();
    return new Vector3d(
        rounded(point.x(), size), rounded(point.y(), size), rounded(point.z(), size));
  }

  double onAngle(double degrees) {
    return rounded(degrees, angle.get());
  }

  /** It stops a step short of nothing, from where no scaling could bring a node back. */
  double onScaleStep(double factor) {
    double snapped = 1 + rounded(factor - 1, scaleStep.get());
    return Math.abs(snapped) < 1e-4 ? scaleStep.get() : snapped;
  }

  private static double rounded(double value, double step) {
    return Math.rint(value / step) * step + 0;
  }
}
