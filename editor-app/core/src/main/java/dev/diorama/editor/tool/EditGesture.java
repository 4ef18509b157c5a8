package dev.diorama.editor.tool;

import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.History;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import org.jspecify.annotations.Nullable;

/** A gesture that is one undo step. Each preview is an edit of the scene as it was at the start. */
public abstract class EditGesture implements Gesture {
  protected final World world;
  private final History.Drag drag;
  private SceneIndex index;
  private @Nullable Change shown;

  protected EditGesture(EditSession session) {
    drag = session.history().beginDrag();
    world = session.world();
    index = session.recentIndex();
  }

  /**
   * The index of the scene at the start, so that the pointer never hits the gesture's own preview.
   */
  protected final SceneIndex index() {
    index = index.update(world);
    return index;
  }

  protected final void show(Change edit) {
    if (!edit.equals(shown)) {
      drag.update(edit);
      shown = edit;
    }
  }

  /** See {@link History.Drag#extend}. */
  protected final void extend(Change whole, Change more) {
    drag.extend(whole, more);
    shown = whole;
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
