package dev.diorama.editor.ui;

import dev.diorama.editor.ui.common.SavedProperties;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Opens the window where it was closed, if a screen is still there. */
final class WindowBounds {
  private WindowBounds() {}

  static void remember(Stage stage, SavedProperties saved) {
    StringProperty box = saved.text("window.box");
    BooleanProperty maximised = saved.flag("window.maximised", false);
    if (box.get().matches("(-?\\d{1,5} ){2}\\d{3,5} \\d{3,5}")) {
      int[] n = Stream.of(box.get().split(" ", -1)).mapToInt(Integer::parseInt).toArray();
      if (Screen.getScreens().stream()
          .anyMatch(screen ->
              screen.getBounds().contains(n[0] + 20, n[1] + 20)
                  && screen.getBounds().getWidth() >= n[2]
                  && screen.getBounds().getHeight() >= n[3])) {
        stage.setX(n[0]);
        stage.setY(n[1]);
        stage.setWidth(n[2]);
        stage.setHeight(n[3]);
      }
    }
    stage.setMaximized(maximised.get());
    stage.addEventHandler(
        WindowEvent.WINDOW_HIDING,
        _ -> {
          maximised.set(stage.isMaximized());
          if (!stage.isMaximized()) {
            box.set(
                DoubleStream.of(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight())
                    .mapToObj(number -> Long.toString(Math.round(number)))
                    .collect(Collectors.joining(" ")));
          }
        });
  }
}
