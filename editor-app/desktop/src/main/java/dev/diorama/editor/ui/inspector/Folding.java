package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.SavedProperties;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lets a section be folded by a click on its title. It stays so from one run to the next. */
final class Folding {
  private Folding() {}

  /** Does nothing unless the section is a column whose first line has a title. */
  static void install(Node section, String keyPrefix, SavedProperties saved) {
    if (section instanceof VBox column
        && !column.getChildren().isEmpty()
        && column.getChildren().getFirst().lookup(".section-title") instanceof Label title) {
      Node header = column.getChildren().getFirst();
      VBox body = new VBox(column.getChildren().stream().skip(1).toArray(Node[]::new));
      body.spacingProperty().bind(column.spacingProperty());
      column.getChildren().setAll(header, body);
      BooleanProperty folded = saved.flag(keyPrefix + Formatting.slug(title.getText()), false);
      FontIcon arrow = new FontIcon();
      title.setGraphic(arrow);
      title.setCursor(Cursor.HAND);
      title.setOnMouseClicked(_ -> folded.set(!folded.get()));
      folded.subscribe(on -> {
        arrow.setIconCode(on ? Feather.CHEVRON_RIGHT : Feather.CHEVRON_DOWN);
        Controls.setShown(body, !on);
        header.lookupAll(".menu-button").forEach(button -> button.setVisible(!on));
      });
    }
  }
}
