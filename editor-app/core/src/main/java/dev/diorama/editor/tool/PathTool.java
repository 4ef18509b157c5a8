package dev.diorama.editor.tool;

import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.edit.AddScatter;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.spatial.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Sets the chosen models end to end along a path, which is clicked corner by corner or drawn. */
final class PathTool implements Tool {
  /** A click within this many pixels of an end of the path is on it. */
  private static final double REACH = 8;

  private final EditSession bench;
  private final ScatterOptions sowing;
  private final TransformOptions guides;
  private final SurfacePicker terrain;
  private final OptionValue<Double> step;
  private final OptionValue<Boolean> varied = OptionValue.of(false);
  private final List<Vector3dc> points = new ArrayList<>();

  PathTool(
      EditSession bench, ScatterOptions sowing, TransformOptions guides, SurfacePicker terrain) {
    this.bench = bench;
    this.sowing = sowing;
    this.guides = guides;
    this.terrain = terrain;
    step = sowing.fitted(_ -> sowing.length());
  }

  @Override
  public String hint() {
    return sowing.hint(
        "Click: a corner    Drag: draw    Click the first corner: close    Enter, or the last corner again: done    Backspace: take one back");
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            Stream.of(
                sowing.scaleOption(),
                ToolOption.Amount.positive("Every", step),
                new ToolOption.Switch("Vary", varied)),
            guides.snapOptions(TransformMode.MOVE).stream())
        .toList();
  }

  @Override
  public Gesture press(Pointer start) {
    if (sowing.palette().model().isEmpty()) {
      return Gesture.NONE;
    }
    if (closes(start) || (!points.isEmpty() && isOn(points.getLast(), start))) {
      apply(closes(start));
      return Gesture.NONE;
    }
    int before = points.size();
    points.add(under(start));
    return new Gesture() {
      @Override
      public void move(Pointer pointer) {
        drawTo(under(pointer));
      }

      @Override
      public void cancel() {
        points.subList(before, points.size()).clear();
      }
    };
  }

  /** A drawn path gets a corner at each step, so that every instance follows the curve. */
  private void drawTo(Vector3dc point) {
    double distance = points.getLast().distance(point);
    if (distance >= step.get()) {
      double whole = Math.floor(distance / step.get()) * step.get();
      points.add(points.getLast().lerp(point, whole / distance, new Vector3d()));
    }
  }

  private Vector3dc under(Pointer pointer) {
    return terrain.snapped(bench.index(), pointer).point();
  }

  private boolean closes(Pointer pointer) {
    return points.size() > 2 && isOn(points.getFirst(), pointer);
  }

  private static boolean isOn(Vector3dc point, Pointer pointer) {
    return pointer.view().faces(point)
        && pointer.view().project(point).distance(pointer.position()) <= REACH;
  }

  /** The path as it would be with one more corner at the pointer. */
  private List<Vector3dc> reaching(@Nullable Pointer hover) {
    return hover == null
        ? points
        : Stream.concat(
                points.stream(), Stream.of(closes(hover) ? points.getFirst() : under(hover)))
            .toList();
  }

  @Override
  public Optional<Edit> ghost(@Nullable Pointer hover) {
    return scattering(reaching(hover), false);
  }

  private Optional<Edit> scattering(List<Vector3dc> corners, boolean closed) {
    if (corners.size() < 2) {
      return Optional.empty();
    }
    Vector3dc origin = corners.getFirst();
    List<Vector3dc> fromOrigin =
        corners.stream().<Vector3dc>map(corner -> corner.sub(origin, new Vector3d())).toList();
    return sowing
        .recipe(new ScatterLayout.Path(fromOrigin, step.get(), closed), varied.get())
        .map(recipe -> new AddScatter(bench.world(), "path", origin, recipe));
  }

  private void apply(boolean closed) {
    scattering(points, closed).ifPresent(bench.history()::apply);
    points.clear();
  }

  @Override
  public List<OverlayShape> marks(ViewState sight) {
    List<Vector3dc> corners = reaching(sight.hover());
    Projection view = sight.view();
    Stream<OverlayShape> runs =
        IntStream.range(1, corners.size())
            .boxed()
            .flatMap(end ->
                OverlayShape.inWorld(
                    OverlayShape.Form.THIN_LINE,
                    OverlayShape.Ink.ADDING,
                    view,
                    corners.subList(end - 1, end + 1)));
    Stream<OverlayShape> dots =
        corners.stream()
            .filter(view::faces)
            .map(corner ->
                OverlayShape.square(OverlayShape.Ink.ADDING, false, view.project(corner), 2.5));
    return Stream.concat(runs, dots).toList();
  }

  @Override
  public boolean type(char key) {
    if (key == ToolController.ENTER) {
      apply(false);
    } else if (key == ToolController.BACKSPACE && !points.isEmpty()) {
      points.removeLast();
    } else {
      return sowing.palette().type(key);
    }
    return true;
  }

  @Override
  public boolean reset() {
    boolean any = !points.isEmpty();
    points.clear();
    return any;
  }
}
