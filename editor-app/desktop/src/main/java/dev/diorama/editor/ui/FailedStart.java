package dev.diorama.editor.ui;

import dev.diorama.editor.ui.common.Sheets;
import java.util.List;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/**
 * The window that is shown when the editor cannot start. From a desktop's menu, nobody sees a
 * terminal.
 */
final class FailedStart {
  private static final String TITLE = "Diorama cannot start";

  private FailedStart() {}

  static void show(Stage stage, String sentence) {
    Sheets sheets = new Sheets(stage::hide);
    Scene scene = new Scene(new StackPane(sheets.layer()));
    Theme.applyTo(scene, false);
    // As a list it can be selected, so a path or a command can be copied from it.
    sheets.list(TITLE, List.of(sentence), new Sheets.Choice("Quit", () -> {}));
    stage.setScene(scene);
    stage.setTitle(TITLE);
    stage.getIcons().add(Theme.icon());
    stage.show();
    stage.requestFocus();
  }
}
