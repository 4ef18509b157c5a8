package dev.diorama.editor.ui.fields;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.History;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import java.util.function.DoubleFunction;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** A slider whose changes show at once, and are one undo step from press to release. */
final class EditSlider {
  private final Slider slider;
  private History.@Nullable Drag drag;
  private boolean isUpdating;

  EditSlider(Editor editor, String name, double min, double max, DoubleFunction<Edit> change) {
    slider = Controls.growing(Controls.styled(new Slider(min, max, min), "small"));
    slider.setAccessibleText(name);
    slider.setPrefWidth(0);
    slider.setMinWidth(0);
    double step = Math.pow(10, Math.floor(Math.log10(max - min)) - 2.0);
    slider.setBlockIncrement(step);
    slider.addEventFilter(
        MouseEvent.MOUSE_PRESSED, _ -> drag = drag == null ? editor.history().beginDrag() : drag);
    slider.addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> release());
    slider
        .valueProperty()
        .subscribe((_, value) -> {
          if (!isUpdating) {
            Edit edit =
                change.apply(Decimals.rounded(Math.rint(value.doubleValue() / step) * step));
            if (drag == null) {
              editor.apply(edit);
            } else {
              drag.update(edit);
            }
          }
        });
  }

  Node node() {
    return slider;
  }

  void show(double value) {
    isUpdating = true;
    slider.setValue(value);
    isUpdating = false;
  }

  private void release() {
    History.Drag open = drag;
    drag = null;
    if (open != null) {
      open.commit();
    }
  }
}
