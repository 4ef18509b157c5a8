package dev.diorama.editor.ui.fields;

import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.ColorPicker;
import javafx.scene.control.Slider;
import javafx.scene.layout.GridPane;
import javafx.stage.Window;

/** The last line of a colour picker's "Custom Color" dialog, which JavaFX has no switch for. */
final class OpacityRow {
  private OpacityRow() {}

  static void hideIn(ColorPicker picker) {
    ListChangeListener<Window> hiding = _ -> Window.getWindows().forEach(OpacityRow::hideIn);
    picker.setOnShowing(_ -> Window.getWindows().addListener(hiding));
    picker.setOnHidden(_ -> Window.getWindows().removeListener(hiding));
  }

  private static void hideIn(Window window) {
    if (window.getScene().lookup("#settings-pane") instanceof GridPane grid) {
      Node opacity = grid.getChildren().filtered(Slider.class::isInstance).getLast();
      grid.getChildren().stream()
          .filter(node -> GridPane.getRowIndex(opacity).equals(GridPane.getRowIndex(node)))
          .forEach(node -> node.setVisible(false));
    }
  }
}
