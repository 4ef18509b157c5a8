package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.edit.Move;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Selects by a click, and moves the selection by the gizmo at its active node. */
public final class MoveTool implements Tool {
  private final Workbench bench;
  private final Navigator navigator;
  private MoveGizmo.@Nullable Handle held;

  public MoveTool(Workbench bench, Navigator navigator) {
    this.bench = bench;
    this.navigator = navigator;
  }

  @Override
  public String hint() {
    return "Click: select    Drag: orbit    Shift+drag: pan    Wheel: zoom    Right button+WASD: fly";
  }

  @Override
  public Gesture press(Pointer pointer) {
    return gizmo(bench.world(), bench.selection(), pointer.view())
        .flatMap(gizmo ->
            gizmo
                .handleAt(pointer.position())
                .<Gesture>map(handle -> new Slide(gizmo, handle, pointer)))
        .orElseGet(() -> new Click(bench, navigator, pointer));
  }

  @Override
  public List<Mark> marks(
      World world, Selection selection, Projection view, @Nullable Vector2fc hover) {
    return gizmo(world, selection, view).map(gizmo -> marks(gizmo, hover)).orElse(List.of());
  }

  private List<Mark> marks(MoveGizmo gizmo, @Nullable Vector2fc hover) {
    MoveGizmo.Handle hot =
        held != null || hover == null ? held : gizmo.handleAt(hover).orElse(null);
    return gizmo.handles().stream()
        .flatMap(handle -> gizmo.marks(handle, handle.equals(hot)).stream())
        .toList();
  }

  private static Optional<MoveGizmo> gizmo(World world, Selection selection, Projection view) {
    return selection.isEmpty()
        ? Optional.empty()
        : Optional.of(new MoveGizmo(Workbench.origin(world, selection.active()), view));
  }

  private final class Slide implements Gesture {
    private final MoveGizmo gizmo;
    private final MoveGizmo.Handle handle;
    private final Pointer start;
    private final World world = bench.world();
    private final History.Drag drag = bench.history().beginDrag();

    Slide(MoveGizmo gizmo, MoveGizmo.Handle handle, Pointer start) {
      this.gizmo = gizmo;
      this.handle = handle;
      this.start = start;
      held = handle;
    }

    @Override
    public void move(Pointer pointer) {
      gizmo
          .travel(handle, start.ray(), pointer.ray())
          .ifPresent(offset -> drag.update(new Move(world, offset)));
    }

    @Override
    public void release(Pointer pointer) {
      move(pointer);
      held = null;
      drag.commit();
    }

    @Override
    public void cancel() {
      held = null;
      drag.cancel();
    }
  }
}
