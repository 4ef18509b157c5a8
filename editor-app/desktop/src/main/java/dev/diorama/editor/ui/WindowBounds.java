package dev.diorama.editor.ui;

import dev.diorama.editor.ui.common.SavedProperties;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/**
 * Opens the window where it was closed, if a screen is still there. The first window is centred, or
 * maximised on a screen that has no room around it.
 */
final class WindowBounds {
  private WindowBounds() {}

  static Rectangle2D centredOn(Rectangle2D screen) {
    double width = Math.min(screen.getWidth(), Math.clamp(0.85 * screen.getWidth(), 1280, 1920));
    double height = Math.min(screen.getHeight(), Math.clamp(0.85 * screen.getHeight(), 720, 1200));
    return new Rectangle2D(
        screen.getMinX() + (screen.getWidth() - width) / 2,
        screen.getMinY() + (screen.getHeight() - height) / 2,
        width,
        height);
  }

  /** A window at a screen's edge may be placed with its title bar beyond it. */
  static boolean beginsMaximisedOn(Rectangle2D screen) {
    Rectangle2D box = centredOn(screen);
    return box.getWidth() >= screen.getWidth() || box.getHeight() >= screen.getHeight();
  }

  private static void place(Stage stage, Rectangle2D box) {
    stage.setX(box.getMinX());
    stage.setY(box.getMinY());
    stage.setWidth(box.getWidth());
    stage.setHeight(box.getHeight());
  }

  static void remember(Stage stage, SavedProperties saved) {
    Rectangle2D primary = Screen.getPrimary().getVisualBounds();
    place(stage, centredOn(primary));
    stage.setMinWidth(Math.min(900, primary.getWidth()));
    stage.setMinHeight(Math.min(520, primary.getHeight()));
    StringProperty box = saved.text("window.box");
    BooleanProperty maximised = saved.flag("window.maximised", beginsMaximisedOn(primary));
    if (box.get().matches("(-?\\d{1,5} ){2}\\d{3,5} \\d{3,5}")) {
      int[] n = Stream.of(box.get().split(" ", -1)).mapToInt(Integer::parseInt).toArray();
      if (Screen.getScreens().stream()
          .anyMatch(screen ->
              screen.getBounds().contains(n[0] + 20, n[1] + 20)
                  && screen.getBounds().getWidth() >= n[2]
                  && screen.getBounds().getHeight() >= n[3])) {
        place(stage, new Rectangle2D(n[0], n[1], n[2], n[3]));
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
