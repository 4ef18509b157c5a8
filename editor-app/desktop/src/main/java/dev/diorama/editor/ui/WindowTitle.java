package dev.diorama.editor.ui;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.workspace.OpenProject;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The window's title. Scripts wait for it, so it names a scene, and marks an edit, only once that
 * can be seen.
 */
final class WindowTitle {
  private final ReadOnlyStringWrapper title = new ReadOnlyStringWrapper("Diorama");
  private final OpenProject project;

  /** Whether the open document has been on screen yet. */
  private boolean isDrawn;

  WindowTitle(Editor editor, ObservableValue<@Nullable RenderedFrame> picture) {
    project = editor.workspace().project();
    editor.onOpen(_ -> isDrawn = false);
    editor.onSave(() -> update(project.document()));
    picture.subscribe((_, shown) -> {
      if (shown != null && shown.showsAllOf(editor.document())) {
        isDrawn = project.hasBegun();
        update(editor.document());
      }
    });
  }

  ObservableValue<String> text() {
    return title.getReadOnlyProperty();
  }

  private void update(Document shown) {
    if (isDrawn) {
      title.set(
          "%s%s - Diorama"
              .formatted(
                  project.isSaved(shown) ? "" : "*",
                  Formatting.oneLine(project.location().name())));
    }
  }
}
