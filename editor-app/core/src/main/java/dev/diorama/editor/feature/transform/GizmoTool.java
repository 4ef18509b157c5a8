package dev.diorama.editor.feature.transform;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.ClickGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SelectTool;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import dev.diorama.editor.tool.ViewState;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.jspecify.annotations.Nullable;

/** Moves, rotates or scales the selection by a gizmo, and beside the gizmo selects. */
public final class GizmoTool implements Tool {
  private record FrameInputs(World world, Selection selection, Pivot pivot) {}

  private final EditSession session;
  private final TransformOptions transformOptions;
  private final TransformMode mode;
  private @Nullable FrameInputs frameInputs;
  private Matrix4x3d frame = new Matrix4x3d();

  public GizmoTool(EditSession session, TransformOptions transformOptions, TransformMode mode) {
    this.session = session;
    this.transformOptions = transformOptions;
    this.mode = mode;
  }

  @Override
  public String hint() {
    return session.selection().isEmpty()
        ? SelectTool.HINT
        : "Drag a handle: %s    Shift+drag it: duplicate    Ctrl: snap    G, R, S: by keys    Middle drag: orbit"
            .formatted(mode.verb().toLowerCase(Locale.ROOT));
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            Stream.of(transformOptions.pivotChoice(), transformOptions.localAxes()),
            transformOptions.snapOptions(mode).stream())
        .toList();
  }

  @Override
  public Gesture press(Pointer pointer) {
    return gizmo(session.world(), session.selection(), pointer.view())
        .flatMap(gizmo -> gizmo.handleAt(pointer.position()))
        .map(handle ->
            new ClickGesture(
                session,
                pointer,
                () ->
                    new TransformGesture(
                        session,
                        transformOptions,
                        mode,
                        handle,
                        pointer.view(),
                        pointer,
                        pointer.shift())))
        .orElseGet(() -> ClickGesture.orBox(session, pointer));
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    return gizmo(viewState.world(), viewState.selection(), viewState.view())
        .map(gizmo -> overlay(gizmo, viewState.hover()))
        .orElse(List.of());
  }

  private static List<OverlayShape> overlay(Gizmo gizmo, @Nullable Pointer hover) {
    Constraint highlighted = hover == null ? null : gizmo.handleAt(hover.position()).orElse(null);
    return gizmo.handles().stream()
        .flatMap(handle -> gizmo.shapes(handle, handle.equals(highlighted)).stream())
        .toList();
  }

  private Optional<Gizmo> gizmo(World world, Selection selection, Projection view) {
    if (selection.isEmpty()) {
      return Optional.empty();
    }
    // The centre takes a pass over the selection, and is asked for at each move of the pointer.
    FrameInputs now = new FrameInputs(world, selection, transformOptions.pivot());
    if (!now.equals(frameInputs)) {
      frameInputs = now;
      frame = now.pivot().frame(world, selection);
    }
    return Optional.of(new Gizmo(mode, frame, view));
  }
}
