package dev.diorama.editor.ui.common;

/**
 * What a panel is given: the editor, and the window's ways to ask, tell and wait.
 *
 * @param focusViewport puts the keyboard where it rests, which also commits a field being typed in
 */
public record WindowContext(
    Editor editor,
    Sheets sheets,
    Notices notices,
    Jobs jobs,
    LibraryDrag carry,
    Runnable focusViewport) {
  public static WindowContext create(Runnable focusViewport) {
    Sheets sheets = new Sheets(focusViewport);
    return new WindowContext(
        new Editor(), sheets, new Notices(sheets), new Jobs(), new LibraryDrag(), focusViewport);
  }
}
