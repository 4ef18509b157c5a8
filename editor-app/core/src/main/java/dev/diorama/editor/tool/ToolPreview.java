package dev.diorama.editor.tool;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.spatial.World;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out an edit only to show it. The history, the panels and a save know nothing of it. */
public final class ToolPreview {
  /** What the viewport draws in place of the editor's state. */
  public record Scene(World world, Selection selection) {}

  private record Cause(World world, Selection selection, Edit edit) {}

  private final EditSession bench;
  private Optional<Cause> cause = Optional.empty();
  private @Nullable Scene scene;
  private @Nullable String refusal;

  ToolPreview(EditSession bench) {
    this.bench = bench;
  }

  Optional<Scene> of(Optional<Edit> edit) {
    Optional<Cause> next = edit.map(wanted -> new Cause(bench.world(), bench.selection(), wanted));
    if (!next.equals(cause)) {
      cause = next;
      scene = null;
      refusal = null;
      edit.ifPresent(this::attempt);
    }
    return Optional.ofNullable(scene);
  }

  private void attempt(Edit edit) {
    try {
      State after = bench.history().state().after(edit);
      scene = new Scene(bench.world().update(after.document()), after.selection());
    } catch (Refusal e) {
      refusal = e.getMessage();
    }
  }

  /** Why the last edit could not be shown. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }
}
