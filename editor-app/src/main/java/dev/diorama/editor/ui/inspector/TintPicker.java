package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ColorPicker;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A colour picker whose changes show at once, and are one undo step for each time it is opened. */
final class TintPicker {
  private final ColorPicker picker = Controls.growing(new ColorPicker());
  private History.@Nullable Drag drag;
  private Color shown = Color.WHITE;

  TintPicker(Editor editor, Function<Rgba, Edit> change) {
    picker.setId("tint");
    picker.setAccessibleText("Tint");
    picker
        .valueProperty()
        .subscribe((_, colour) -> {
          if (!colour.equals(shown)) {
            drag = drag == null ? editor.history().beginDrag() : drag;
            drag.update(change.apply(Slot.toRgba(colour)));
            commitIfClosed();
          }
        });
    picker.showingProperty().subscribe((_, _) -> commitIfClosed());
  }

  Node node() {
    return picker;
  }

  void show(Rgba tint) {
    shown = Slot.toColor(tint);
    if (drag == null) {
      picker.setValue(shown);
    }
  }

  private void commitIfClosed() {
    History.Drag open = drag;
    if (open != null && !picker.isShowing()) {
      drag = null;
      open.commit();
    }
  }
}
