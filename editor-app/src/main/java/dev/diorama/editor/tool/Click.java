package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import org.jspecify.annotations.Nullable;

/**
 * A press that no handle took. Released on the spot, it selects: a placed model as a whole, and the
 * next time the part under the pointer. Dragged, it moves the camera.
 */
final class Click implements Gesture {
  private final Workbench bench;
  private final Navigator navigator;
  private final Pointer start;
  private @Nullable Gesture drag;

  Click(Workbench bench, Navigator navigator, Pointer start) {
    this.bench = bench;
    this.navigator = navigator;
    this.start = start;
  }

  @Override
  public void move(Pointer pointer) {
    if (drag == null && !pointer.isNear(start)) {
      drag = navigator.drag(start);
    }
    if (drag != null) {
      drag.move(pointer);
    }
  }

  @Override
  public void release(Pointer pointer) {
    move(pointer);
    if (drag == null) {
      Selection onMiss = start.extending() ? bench.selection() : Selection.EMPTY;
      bench
          .history()
          .select(bench.index().pick(start.ray()).map(hit -> choose(hit.node())).orElse(onMiss));
    }
  }

  private Selection choose(int node) {
    Selection now = bench.selection();
    int whole = bench.document().whole(node);
    if (start.extending()) {
      int toggled = now.contains(node) ? node : whole;
      return now.contains(toggled) ? now.without(toggled) : now.with(toggled);
    }
    return Selection.of(
        now.size() == 1 && bench.document().whole(now.active()) == whole ? node : whole);
  }
}
