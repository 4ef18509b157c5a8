package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.jspecify.annotations.Nullable;

/** Moves, rotates or scales the selection by a gizmo, and beside the gizmo selects. */
final class GizmoTool implements Tool {
  private record Stand(World world, Selection selection, Pivot pivot) {}

  private final EditSession bench;
  private final TransformOptions guides;
  private final TransformMode motion;
  private @Nullable Stand stand;
  private Matrix4x3d frame = new Matrix4x3d();

  GizmoTool(EditSession bench, TransformOptions guides, TransformMode motion) {
    this.bench = bench;
    this.guides = guides;
    this.motion = motion;
  }

  @Override
  public String hint() {
    return bench.selection().isEmpty()
        ? SelectTool.HINT
        : "Drag a handle: %s    Shift+drag it: duplicate    Ctrl: snap    G, R, S: by keys    Middle drag: orbit"
            .formatted(motion.verb().toLowerCase(Locale.ROOT));
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            Stream.of(guides.pivotChoice(), guides.localAxes()),
            guides.snapOptions(motion).stream())
        .toList();
  }

  @Override
  public Gesture press(Pointer pointer) {
    return gizmo(bench.world(), bench.selection(), pointer.view())
        .flatMap(gizmo -> gizmo.handleAt(pointer.position()))
        .map(handle ->
            new ClickGesture(
                bench,
                pointer,
                () ->
                    new TransformGesture(
                        bench, guides, motion, handle, pointer.view(), pointer, pointer.shift())))
        .orElseGet(() -> ClickGesture.orBox(bench, pointer));
  }

  @Override
  public List<OverlayShape> marks(ViewState sight) {
    return gizmo(sight.world(), sight.selection(), sight.view())
        .map(gizmo -> marks(gizmo, sight.hover()))
        .orElse(List.of());
  }

  private static List<OverlayShape> marks(Gizmo gizmo, @Nullable Pointer hover) {
    Constraint hot = hover == null ? null : gizmo.handleAt(hover.position()).orElse(null);
    return gizmo.handles().stream()
        .flatMap(handle -> gizmo.marks(handle, handle.equals(hot)).stream())
        .toList();
  }

  private Optional<Gizmo> gizmo(World world, Selection selection, Projection view) {
    if (selection.isEmpty()) {
      return Optional.empty();
    }
    // The centre takes a pass over the selection, and is asked for at each move of the pointer.
    Stand now = new Stand(world, selection, guides.pivot());
    if (!now.equals(stand)) {
      stand = now;
      frame = now.pivot().frame(world, selection);
    }
    return Optional.of(new Gizmo(motion, frame, view));
  }
}
