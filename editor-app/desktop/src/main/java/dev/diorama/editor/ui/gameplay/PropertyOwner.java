package dev.diorama.editor.ui.gameplay;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.function.Function;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/**
 * Whose data a form edits.
 *
 * @param templates the library's rows, or null for whatever is selected
 */
record PropertyOwner(WindowContext context, @Nullable Selection templates) {
  Selection nodes() {
    return templates == null ? context.editor().selection() : templates;
  }

  /** Applies the edit that is made for its nodes. */
  void apply(Function<Targets, Edit> edit) {
    context.editor().apply(edit.apply(targets()));
  }

  Targets targets() {
    return templates == null ? context.editor().targets() : Targets.of(templates);
  }

  /** Takes the keyboard out of a field: to the viewport or, in a sheet, to what holds the field. */
  void leave(Node holder) {
    if (templates == null) {
      context.focusViewport().run();
    } else {
      holder.requestFocus();
    }
  }

  /** The library's row that a node follows; none if it is no copy, or is such a row itself. */
  Selection templateOf(int node) {
    int row = templates == null && node >= 0 ? context.editor().document().template(node) : -1;
    return row < 0 ? Selection.EMPTY : Selection.of(row);
  }
}
