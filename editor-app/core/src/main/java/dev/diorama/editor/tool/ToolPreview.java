package dev.diorama.editor.tool;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.spatial.World;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Applies a tool's pending edit to a copy of the state, for display. It never enters the history.
 */
public final class ToolPreview {
  /** What the viewport draws in place of the editor's state. */
  public record PreviewScene(World world, Selection selection) {}

  private record PreviewInputs(World world, Selection selection, Edit edit) {}

  private final EditSession session;
  private Optional<PreviewInputs> inputs = Optional.empty();
  private @Nullable PreviewScene scene;
  private @Nullable String refusal;

  ToolPreview(EditSession session) {
    this.session = session;
  }

  Optional<PreviewScene> of(Optional<Edit> edit) {
    Optional<PreviewInputs> next =
        edit.map(wanted -> new PreviewInputs(session.world(), session.selection(), wanted));
    if (!next.equals(inputs)) {
      inputs = next;
      scene = null;
      refusal = null;
      edit.ifPresent(this::attempt);
    }
    return Optional.ofNullable(scene);
  }

  private void attempt(Edit edit) {
    try {
      State before = session.history().state();
      State after = before.after(edit, before.draft(session.context()));
      scene = new PreviewScene(session.world().update(after.document()), after.selection());
    } catch (Refusal e) {
      refusal = e.getMessage();
    }
  }

  /** Why the last edit could not be shown. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }
}
