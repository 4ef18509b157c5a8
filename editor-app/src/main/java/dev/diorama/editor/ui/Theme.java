package dev.diorama.editor.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Remembered;
import java.util.Objects;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Scene;
import javafx.scene.paint.Color;

/** Dark or light. */
final class Theme {
  private final BooleanProperty light;

  Theme(Remembered remembered) {
    light = remembered.flag("light-theme", false);
    light.subscribe(on ->
        Application.setUserAgentStylesheet(
            (on ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet()));
  }

  Action action() {
    return Action.switching("Light theme", light);
  }

  /** The colours go on the scene and not on its root, because popups take them from there. */
  void dress(Scene scene) {
    String colours = resource("light.css");
    scene
        .getStylesheets()
        .addAll(resource("editor.css"), resource("panels.css"), resource("tools.css"));
    light.subscribe(on -> {
      scene.setFill(Color.web(on ? "#e9eaed" : "#1c1d21"));
      scene.getStylesheets().remove(colours);
      if (on) {
        scene.getStylesheets().add(colours);
      }
    });
  }

  static String resource(String name) {
    return Objects.requireNonNull(Theme.class.getResource(name)).toExternalForm();
  }
}
