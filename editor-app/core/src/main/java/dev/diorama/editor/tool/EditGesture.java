package dev.diorama.editor.tool;

import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import org.jspecify.annotations.Nullable;

/** A gesture that is one undo step. Each preview is an edit of the scene as it was at the start. */
abstract class EditGesture implements Gesture {
  final World world;
  private final History.Drag drag;
  private SceneIndex index;
  private @Nullable Edit shown;

  EditGesture(EditSession bench) {
    drag = bench.history().beginDrag();
    world = bench.world();
    index = bench.recentIndex();
  }

  /** That of the start, so that nothing lands on its own preview. */
  final SceneIndex index() {
    index = index.update(world);
    return index;
  }

  final void show(Edit edit) {
    if (!edit.equals(shown)) {
      drag.update(edit);
      shown = edit;
    }
  }

  @Override
  public void finish() {
    drag.commit();
  }

  @Override
  public final void cancel() {
    drag.cancel();
  }
}
