package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformOptions;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Drags out a line, a grid or a ring of the chosen models. */
public final class PatternTool implements Tool {
  enum PatternKind {
    LINE,
    GRID,
    RING
  }

  private final EditSession session;
  private final ScatterOptions scatterOptions;
  private final TransformOptions transformOptions;
  private final SurfacePicker surfacePicker;
  private final OptionValue<PatternKind> pattern = OptionValue.of(PatternKind.LINE);
  private final OptionValue<Double> step;
  private final OptionValue<Boolean> varied = OptionValue.of(false);

  public PatternTool(
      EditSession session,
      ScatterOptions scatterOptions,
      TransformOptions transformOptions,
      SurfacePicker surfacePicker) {
    this.session = session;
    this.scatterOptions = scatterOptions;
    this.transformOptions = transformOptions;
    this.surfacePicker = surfacePicker;
    step = scatterOptions.sizedOption(across -> across);
  }

  @Override
  public String hint() {
    String way =
        switch (pattern.get()) {
          case LINE -> "from end to end";
          case GRID -> "from corner to corner";
          case RING -> "outward from the centre";
        };
    return scatterOptions.hint(
        "Drag " + way + "    R: line, grid or ring    Ctrl: snap    [ and ]: other model");
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        patternChoice(),
        scatterOptions.scaleOption(),
        ToolOption.Amount.positive("Every", step),
        new ToolOption.Switch("Vary", varied),
        transformOptions.snap());
  }

  private ToolOption.Choice<PatternKind> patternChoice() {
    return new ToolOption.Choice<>("Pattern", pattern);
  }

  @Override
  public boolean type(char key) {
    if (key == 'r') {
      patternChoice().next();
    }
    return key == 'r' || scatterOptions.libraryChoice().type(key);
  }

  @Override
  public Gesture press(Pointer start) {
    SurfacePicker.SurfacePoint surfacePoint = surfacePicker.snapped(session.index(), start);
    Vector3dc from = surfacePoint.point();
    Ids surface =
        surfacePoint.node() < 0
            ? Ids.EMPTY
            : Ids.of(SurfacePicker.input(session.document(), surfacePoint.node()));
    return new EditGesture(session) {
      @Override
      public void move(Pointer pointer) {
        if (!pointer.isNear(start)) {
          pointer
              .ray()
              .onPlane(from, Axis.Y.direction())
              .map(to -> transformOptions.snaps(pointer) ? transformOptions.onGrid(to) : to)
              .flatMap(to -> scattering(surface, from, to.setComponent(1, from.y())))
              .ifPresent(this::show);
        }
      }
    };
  }

  private Optional<Edit> scattering(Ids surface, Vector3dc from, Vector3dc to) {
    Vector3d way = to.sub(from, new Vector3d());
    double every = step.get();
    ScatterLayout layout =
        switch (pattern.get()) {
          case LINE -> {
            // A path's instances stand in the middles of its steps, and the first belongs at the
            // press.
            Vector3d one =
                way.length() > 0 ? way.normalize(every, new Vector3d()) : new Vector3d(every, 0, 0);
            yield new ScatterLayout.Path(
                List.of(new Vector3d().fma(-0.5, one), one.mul(count(way.length()) - 0.5)),
                every,
                false);
          }
          case GRID ->
              new ScatterLayout.Grid(
                  count(way.x),
                  count(way.z),
                  Math.copySign(every, way.x),
                  Math.copySign(every, way.z));
          case RING ->
              new ScatterLayout.Ring(
                  way.length(),
                  Math.clamp(Math.round(Math.TAU * way.length() / every), 3, Integer.MAX_VALUE));
        };
    return scatterOptions.command(layout, from, surface, Ids.EMPTY, 0, varied.get());
  }

  /** How many stand along a length, with one at each end. */
  private int count(double length) {
    return (int) Math.rint(Math.abs(length) / step.get() + 1);
  }
}
