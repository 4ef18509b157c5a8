package dev.diorama.editor.tool;

import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.edit.AddScatter;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Drags out a line, a grid or a ring of the chosen models. */
final class PatternTool implements Tool {
  enum Pattern {
    LINE,
    GRID,
    RING
  }

  private final EditSession bench;
  private final ScatterOptions sowing;
  private final TransformOptions guides;
  private final SurfacePicker terrain;
  private final OptionValue<Pattern> pattern = OptionValue.of(Pattern.LINE);
  private final OptionValue<Double> step;
  private final OptionValue<Boolean> varied = OptionValue.of(false);

  PatternTool(
      EditSession bench, ScatterOptions sowing, TransformOptions guides, SurfacePicker terrain) {
    this.bench = bench;
    this.sowing = sowing;
    this.guides = guides;
    this.terrain = terrain;
    step = sowing.fitted(across -> across);
  }

  @Override
  public String hint() {
    String way =
        switch (pattern.get()) {
          case LINE -> "from end to end";
          case GRID -> "from corner to corner";
          case RING -> "outward from the centre";
        };
    return sowing.hint(
        "Drag " + way + "    R: line, grid or ring    Ctrl: snap    [ and ]: other model");
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        patternChoice(),
        sowing.scaleOption(),
        ToolOption.Amount.positive("Every", step),
        new ToolOption.Switch("Vary", varied),
        guides.snap());
  }

  private ToolOption.Choice<Pattern> patternChoice() {
    return new ToolOption.Choice<>("Pattern", pattern);
  }

  @Override
  public boolean type(char key) {
    if (key == 'r') {
      patternChoice().next();
    }
    return key == 'r' || sowing.palette().type(key);
  }

  @Override
  public Gesture press(Pointer start) {
    Vector3dc from = terrain.snapped(bench.index(), start).point();
    return new EditGesture(bench) {
      @Override
      public void move(Pointer pointer) {
        if (!pointer.isNear(start)) {
          pointer
              .ray()
              .onPlane(from, Axis.Y.direction())
              .map(to -> guides.snaps(pointer) ? guides.onGrid(to) : to)
              .flatMap(to -> scattering(world, from, to.setComponent(1, from.y())))
              .ifPresent(this::show);
        }
      }
    };
  }

  private Optional<Edit> scattering(World world, Vector3dc from, Vector3dc to) {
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
    return sowing
        .recipe(layout, varied.get())
        .map(recipe ->
            new AddScatter(world, pattern.get().name().toLowerCase(Locale.ROOT), from, recipe));
  }

  /** How many stand along a length, with one at each end. */
  private int count(double length) {
    return (int) Math.rint(Math.abs(length) / step.get() + 1);
  }
}
