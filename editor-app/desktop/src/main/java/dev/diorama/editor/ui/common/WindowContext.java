package dev.diorama.editor.ui.common;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.workspace.Jobs;
import dev.diorama.editor.workspace.OpenProject;
import dev.diorama.editor.workspace.Workspace;
import java.util.function.IntConsumer;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;

/**
 * What a panel is given: the editor, and the window's ways to ask and tell.
 *
 * @param focusViewport gives the viewport the keyboard, which also commits a field being typed in
 */
public record WindowContext(
    Editor editor,
    Sheets sheets,
    Notices notices,
    LibraryDrag libraryDrag,
    Runnable focusViewport) {
  public Workspace workspace() {
    return editor.workspace();
  }

  /**
   * Passes on the next node that the user selects, and restores the selection. Selecting nothing,
   * or dismissing the prompt, cancels it.
   */
  public void pickNode(String prompt, IntConsumer then) {
    Selection owners = editor.selection();
    notices.offer(prompt, Action.of("Cancel", () -> {}));
    editor
        .selectionProperty()
        .addListener(
            new ChangeListener<Selection>() {
              @Override
              public void changed(
                  ObservableValue<? extends Selection> property, Selection before, Selection now) {
                property.removeListener(this);
                Document picked = editor.document();
                Platform.runLater(() -> {
                  if (notices.retract(prompt) && picked.equals(editor.document())) {
                    if (!now.isEmpty()) {
                      then.accept(now.active());
                    }
                    editor.select(owners.living(picked));
                  }
                });
              }
            });
    focusViewport.run();
  }

  public Jobs jobs() {
    return workspace().jobs();
  }

  public OpenProject project() {
    return workspace().project();
  }
}
