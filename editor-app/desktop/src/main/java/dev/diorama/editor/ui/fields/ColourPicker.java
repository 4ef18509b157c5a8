package dev.diorama.editor.ui.fields;

import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.History;
import dev.diorama.editor.ui.common.Colours;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import java.util.function.Function;
import javafx.scene.control.ColorPicker;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A colour picker whose changes show at once, and are one undo step for each time it is opened. */
final class ColourPicker {
  private final ColorPicker picker = Controls.growing(new ColorPicker());

  private final boolean hasOpacity;
  private History.@Nullable Drag drag;
  private Color shown = Color.WHITE;

  ColourPicker(Editor editor, boolean hasOpacity, Function<Rgba, Edit> change) {
    this.hasOpacity = hasOpacity;
    if (!hasOpacity) {
      OpacityRow.hideIn(picker);
    }
    picker.setMinWidth(0);
    picker
        .valueProperty()
        .subscribe((_, colour) -> {
          if (!colour.equals(shown)) {
            drag = drag == null ? editor.history().beginDrag() : drag;
            drag.update(
                change.apply(
                    Colours.toRgba(colour)
                        .withAlpha(hasOpacity ? (float) colour.getOpacity() : 1)));
            commitIfClosed();
          }
        });
    picker.showingProperty().subscribe((_, _) -> commitIfClosed());
  }

  Region node() {
    return picker;
  }

  void show(Rgba colour) {
    Color opaque = Colours.toColor(colour);
    shown =
        new Color(
            opaque.getRed(),
            opaque.getGreen(),
            opaque.getBlue(),
            hasOpacity ? Math.clamp(colour.alpha(), 0, 1) : 1);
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
