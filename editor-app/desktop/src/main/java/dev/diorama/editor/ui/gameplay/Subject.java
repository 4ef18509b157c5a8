package dev.diorama.editor.ui.gameplay;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetDefaults;
import dev.diorama.editor.ui.common.WindowContext;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/**
 * Whose data a form edits.
 *
 * @param templates the library's rows, or null for whatever is selected
 */
record Subject(WindowContext desk, @Nullable Selection templates) {
  Selection nodes() {
    return templates == null ? desk.editor().selection() : templates;
  }

  void apply(Edit edit) {
    desk.editor().apply(templates == null ? edit : new SetDefaults(templates, edit));
  }

  /** Takes the keyboard out of a field: to the viewport or, in a sheet, to what holds the field. */
  void leave(Node holder) {
    if (templates == null) {
      desk.focusViewport().run();
    } else {
      holder.requestFocus();
    }
  }

  /** The library's row that a node follows; none if it is no copy, or is such a row itself. */
  Selection templateOf(int node) {
    int row = templates == null && node >= 0 ? desk.editor().document().template(node) : -1;
    return row < 0 ? Selection.EMPTY : Selection.of(row);
  }
}
