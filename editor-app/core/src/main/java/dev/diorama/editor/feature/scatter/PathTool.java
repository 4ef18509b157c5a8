package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Sets the chosen models end to end along a path, which is clicked corner by corner or drawn. */
public final class PathTool implements Tool {
  /** A click within this many pixels of an end of the path is on it. */
  private static final double PICK_DISTANCE = 8;

  private final EditSession session;
  private final ScatterOptions scatterOptions;
  private final TransformOptions transformOptions;
  private final SurfacePicker surfacePicker;
  private final OptionValue<Double> step;
  private final OptionValue<Boolean> varied = OptionValue.of(false);
  private final List<Vector3dc> points = new ArrayList<>();

  /** What the pointer has passed over, on which the instances will stand. */
  private final SortedSet<Integer> surfaces = new TreeSet<>();

  /** While the button is down, the path up to its last corner. A release adds no further one. */
  private Optional<Edit> drawn = Optional.empty();

  public PathTool(
      EditSession session,
      ScatterOptions scatterOptions,
      TransformOptions transformOptions,
      SurfacePicker surfacePicker) {
    this.session = session;
    this.scatterOptions = scatterOptions;
    this.transformOptions = transformOptions;
    this.surfacePicker = surfacePicker;
    step = scatterOptions.sizedOption(_ -> scatterOptions.length());
  }

  @Override
  public String hint() {
    return scatterOptions.hint(
        "Click: a corner    Drag: draw    Click the first corner: close    Enter, or the last corner again: done    Backspace: take one back");
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            Stream.of(
                scatterOptions.scaleOption(),
                ToolOption.Amount.positive("Every", step),
                new ToolOption.Switch("Vary", varied)),
            transformOptions.snapOptions(TransformMode.MOVE).stream())
        .toList();
  }

  @Override
  public Gesture press(Pointer start) {
    if (scatterOptions.libraryChoice().model().isEmpty()) {
      return Gesture.NONE;
    }
    if (closes(start) || (!points.isEmpty() && isOn(points.getLast(), start))) {
      apply(closes(start));
      return Gesture.NONE;
    }
    int before = points.size();
    points.add(addSurfaceUnder(start));
    return new Gesture() {
      @Override
      public void move(Pointer pointer) {
        int corners = points.size();
        drawTo(addSurfaceUnder(pointer), transformOptions.snaps(pointer));
        if (points.size() > corners) {
          drawn = scattering(points, false);
        }
      }

      @Override
      public void finish() {
        drawn = Optional.empty();
      }

      @Override
      public void cancel() {
        finish();
        points.subList(before, points.size()).clear();
      }
    };
  }

  /**
   * A drawn path gets a corner at each step, so that every instance follows the curve. A snapped
   * one stays where it is.
   */
  private void drawTo(Vector3dc point, boolean snapped) {
    double distance = points.getLast().distance(point);
    double every = step.get();
    if (snapped && distance >= every / 2) {
      points.add(point);
    } else if (distance >= every) {
      double whole = Math.floor(distance / every) * every;
      points.add(points.getLast().lerp(point, whole / distance, new Vector3d()));
    }
  }

  private Vector3dc addSurfaceUnder(Pointer pointer) {
    SurfacePicker.SurfacePoint surfacePoint = surfacePicker.snapped(session.index(), pointer);
    if (surfacePoint.node() >= 0) {
      surfaces.add(SurfacePicker.input(session.document(), surfacePoint.node()));
    }
    return surfacePoint.point();
  }

  private Vector3dc under(Pointer pointer) {
    return surfacePicker.snapped(session.index(), pointer).point();
  }

  private boolean closes(Pointer pointer) {
    return points.size() > 2 && isOn(points.getFirst(), pointer);
  }

  private static boolean isOn(Vector3dc point, Pointer pointer) {
    return pointer.distanceTo(point) <= PICK_DISTANCE;
  }

  /** The path as it would be with one more corner at the pointer. */
  private List<Vector3dc> extendedTo(@Nullable Pointer hover) {
    return hover == null
        ? points
        : Stream.concat(
                points.stream(), Stream.of(closes(hover) ? points.getFirst() : under(hover)))
            .toList();
  }

  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    return drawn.or(() -> scattering(extendedTo(hover), false));
  }

  private Optional<Edit> scattering(List<Vector3dc> corners, boolean closed) {
    if (corners.size() < 2) {
      return Optional.empty();
    }
    Vector3dc origin = corners.getFirst();
    List<Vector3dc> fromOrigin =
        corners.stream()
            .<Vector3dc>map(corner -> Decimals.round(corner.sub(origin, new Vector3d())))
            .toList();
    return scatterOptions.command(
        new ScatterLayout.Path(fromOrigin, step.get(), closed),
        origin,
        Ids.of(surfaces.stream().mapToInt(node -> node).filter(session.world()::isPresent)),
        Ids.EMPTY,
        0,
        varied.get());
  }

  private void apply(boolean closed) {
    scattering(points, closed).ifPresent(session.history()::apply);
    reset();
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    List<Vector3dc> corners = extendedTo(viewState.hover());
    Projection view = viewState.view();
    return Stream.concat(
            OverlayShape.polyline(
                OverlayShape.Style.THIN_LINE, OverlayShape.Colour.ADDING, view, corners),
            OverlayShape.dots(OverlayShape.Colour.ADDING, view, corners, 2.5))
        .toList();
  }

  @Override
  public boolean type(char key) {
    if (key == ToolController.ENTER) {
      apply(false);
    } else if (key == ToolController.BACKSPACE && !points.isEmpty()) {
      points.removeLast();
      drawn = Optional.empty();
    } else {
      return scatterOptions.libraryChoice().type(key);
    }
    return true;
  }

  @Override
  public boolean reset() {
    boolean any = !points.isEmpty();
    drawn = Optional.empty();
    points.clear();
    surfaces.clear();
    return any;
  }
}
