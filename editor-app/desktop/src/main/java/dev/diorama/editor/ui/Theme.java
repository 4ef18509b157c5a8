package dev.diorama.editor.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.SavedProperties;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;

/** Dark or light. */
final class Theme {
  static {
    // So that the window looks the same everywhere, also on a system that has no fonts of its own.
    Stream.of("Roboto-Regular.ttf", "Roboto-Bold.ttf")
        .forEach(name -> Font.loadFont(Theme.class.getResourceAsStream(name), 0));
  }

  private final BooleanProperty light;

  Theme(SavedProperties saved) {
    light = saved.flag("light-theme", false);
  }

  Action action() {
    return Action.toggle("Light theme", light);
  }

  void applyTo(Scene scene) {
    light.subscribe(on -> applyTo(scene, on));
  }

  /** The colours go on the scene and not on its root, because popups take them from there. */
  static void applyTo(Scene scene, boolean light) {
    Application.setUserAgentStylesheet(
        (light ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet());
    scene.setFill(Color.web(light ? "#e9eaed" : "#1c1d21"));
    scene
        .getStylesheets()
        .setAll(resource("editor.css"), resource("panels.css"), resource("viewport.css"));
    if (light) {
      scene.getStylesheets().add(resource("light.css"));
    }
  }

  static Image icon() {
    return new Image(resource("icon.png"));
  }

  private static String resource(String name) {
    return Objects.requireNonNull(Theme.class.getResource(name)).toExternalForm();
  }
}
