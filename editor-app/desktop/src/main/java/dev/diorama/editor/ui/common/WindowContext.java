package dev.diorama.editor.ui.common;

import dev.diorama.editor.workspace.Jobs;
import dev.diorama.editor.workspace.OpenProject;
import dev.diorama.editor.workspace.Workspace;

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

  public Jobs jobs() {
    return workspace().jobs();
  }

  public OpenProject project() {
    return workspace().project();
  }
}
