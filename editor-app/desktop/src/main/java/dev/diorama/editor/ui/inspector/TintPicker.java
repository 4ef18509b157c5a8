package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.ui.common.Colours;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ColorPicker;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A colour picker whose changes show at once, and are one undo step for each time it is opened. */
final class TintPicker {
  private final ColorPicker picker = Controls.growing(new ColorPicker());
  private final Label mixed = Controls.label("mixed", "mixed-colour");
  private final StackPane node = Controls.growing(new StackPane(picker, mixed));
  private final boolean hasOpacity;
  private History.@Nullable Drag drag;
  private Color shown = Color.WHITE;

  /** Of opaque colours. */
  TintPicker(Editor editor, String name, Function<Rgba, Edit> change) {
    this(editor, name, false, change);
  }

  TintPicker(Editor editor, String name, boolean hasOpacity, Function<Rgba, Edit> change) {
    this.hasOpacity = hasOpacity;
    if (!hasOpacity) {
      OpacityRow.hideIn(picker);
    }
    picker.setId(Formatting.slug(name));
    picker.setAccessibleText(name);
    mixed.setVisible(false);
    mixed.setMouseTransparent(true);
    mixed.setMaxWidth(Double.MAX_VALUE);
    StackPane.setMargin(mixed, new Insets(2, 26, 2, 2));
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

  Node node() {
    return node;
  }

  void setMixed(boolean differs) {
    mixed.setVisible(differs);
  }

  void show(Rgba tint) {
    Color opaque = Colours.toColor(tint);
    shown =
        new Color(
            opaque.getRed(),
            opaque.getGreen(),
            opaque.getBlue(),
            hasOpacity ? Math.clamp(tint.alpha(), 0, 1) : 1);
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
