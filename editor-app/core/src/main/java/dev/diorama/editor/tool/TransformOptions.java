package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Pivot;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The pivot and the snapping, which all tools share. */
public final class TransformOptions {
  /** What a point snaps to. */
  public enum SnapTarget {
    GRID,
    VERTEX,
    SURFACE,
    /** The faces of the selection's box snap to those of its neighbours' boxes. */
    FACE
  }

  private final OptionValue<Boolean> local = OptionValue.of(false);
  private final OptionValue<Pivot.About> about = OptionValue.of(Pivot.About.CENTRE);
  private final OptionValue<Boolean> snapping = OptionValue.of(false);
  private final OptionValue<SnapTarget> target = OptionValue.of(SnapTarget.GRID);
  private final OptionValue<Double> step = OptionValue.of(1.0);
  private final OptionValue<Double> angle = OptionValue.of(15.0);
  private final OptionValue<Double> scaleStep = OptionValue.of(0.1);

  public TransformOptions() {}

  public ToolOption.Switch localAxes() {
    return new ToolOption.Switch("Local axes", local);
  }

  public ToolOption.Choice<?> pivotChoice() {
    return new ToolOption.Choice<>("Pivot", about);
  }

  public ToolOption.Switch snap() {
    return new ToolOption.Switch("Snap", snapping);
  }

  public ToolOption.Choice<?> snapTarget() {
    return new ToolOption.Choice<>("Snap to", target);
  }

  /** The snapping options that apply to a mode. */
  public List<ToolOption> snapOptions(TransformMode mode) {
    return switch (mode) {
      case MOVE -> List.of(snap(), snapTarget(), ToolOption.Amount.positive("Step", step));
      case ROTATE -> List.of(snap(), new ToolOption.Amount("Angle", angle, 0.01, 180));
      case SCALE -> List.of(snap(), ToolOption.Amount.positive("Scale step", scaleStep));
    };
  }

  public Pivot pivot() {
    return new Pivot(about.get(), local.get());
  }

  /** Control turns snapping the other way for as long as it is held. */
  public boolean snaps(Pointer pointer) {
    return snapping.get() != pointer.control();
  }

  public SnapTarget target() {
    return target.get();
  }

  public double angle() {
    return angle.get();
  }

  public Vector3d onGrid(Vector3dc point) {
    double size = step.get();
    return new Vector3d(
        rounded(point.x(), size), rounded(point.y(), size), rounded(point.z(), size));
  }

  public double onAngle(double degrees) {
    return rounded(degrees, angle.get());
  }

  /** It never gives zero, since no later scaling could undo that. */
  public double onScaleStep(double factor) {
    double snapped = 1 + rounded(factor - 1, scaleStep.get());
    return Math.abs(snapped) < 1e-4 ? scaleStep.get() : snapped;
  }

  private static double rounded(double value, double step) {
    return Math.rint(value / step) * step + 0;
  }
}
