package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Measures between two points on surfaces. The line stays until the next one, or Escape. */
public final class RulerTool implements Tool {
  private final EditSession session;
  private final TransformOptions transformOptions;
  private final SurfacePicker surfacePicker;
  private List<Vector3dc> ends = List.of();

  public RulerTool(
      EditSession session, TransformOptions transformOptions, SurfacePicker surfacePicker) {
    this.session = session;
    this.transformOptions = transformOptions;
    this.surfacePicker = surfacePicker;
  }

  /** The distance, and its parts along the axes. */
  public Optional<String> reading() {
    return ends.stream()
        .findFirst()
        .map(from -> ends.getLast().sub(from, new Vector3d()).absolute())
        .map(way ->
            String.format(
                Locale.ROOT,
                "%.3f m    X %.3f    Y %.3f    Z %.3f",
                way.length(),
                way.x,
                way.y,
                way.z));
  }

  @Override
  public String hint() {
    return reading().orElse("Drag from one point to another: measure    Ctrl: snap");
  }

  @Override
  public List<ToolOption> options() {
    return transformOptions.snapOptions(TransformMode.MOVE);
  }

  @Override
  public Gesture press(Pointer start) {
    Vector3dc from = surfacePicker.snapped(session.index(), start).point();
    return pointer -> ends = List.of(from, surfacePicker.snapped(session.index(), pointer).point());
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    Projection view = viewState.view();
    return ends.isEmpty()
        ? List.of()
        : Stream.concat(
                OverlayShape.inWorld(
                    OverlayShape.Style.LINE, OverlayShape.Colour.PLAIN, view, ends),
                OverlayShape.dots(OverlayShape.Colour.PLAIN, view, ends, 3))
            .toList();
  }

  @Override
  public boolean reset() {
    boolean any = !ends.isEmpty();
    ends = List.of();
    return any;
  }
}
