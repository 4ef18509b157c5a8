package dev.diorama.editor.ui.library;

import dev.diorama.editor.ui.common.Controls;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A thumbnail with a name, a line of facts, and a count in its corner. */
final class AssetTile {
  static final int PICTURE_SIDE = 60;
  static final int WIDTH = 100;

  private final ImageView picture = new ImageView();
  private final FontIcon placeholder = new FontIcon();
  private final Label badge = Controls.label("", "badge");
  private final Label name = Controls.label("", "name");
  private final Label facts = Controls.label("", "facts");
  private final StringProperty tip = new SimpleStringProperty();
  private final VBox box;

  AssetTile() {
    picture.setFitWidth(PICTURE_SIDE);
    picture.setFitHeight(PICTURE_SIDE);
    picture.setPreserveRatio(true);
    StackPane frame = Controls.styled(new StackPane(placeholder, picture, badge), "frame");
    frame.setMinHeight(PICTURE_SIDE);
    StackPane.setAlignment(badge, Pos.TOP_RIGHT);
    box = Controls.styled(new VBox(frame, name, facts), "tile");
    box.setAccessibleRole(AccessibleRole.LIST_ITEM);
    box.accessibleTextProperty().bind(tip);
    Tooltip.install(box, Controls.tooltip(tip));
  }

  Region node() {
    return box;
  }

  @Nullable Image picture() {
    return picture.getImage();
  }

  /** The icon is shown while there is no picture. */
  void showPicture(@Nullable Image image, Ikon icon) {
    picture.setImage(image);
    placeholder.setIconCode(icon);
    placeholder.setVisible(image == null);
  }

  /** Empty texts take no room. */
  void showText(String title, String line, String count, String details) {
    name.setText(title);
    facts.setText(line);
    Controls.setShown(facts, !line.isEmpty());
    badge.setText(count);
    badge.setVisible(!count.isEmpty());
    tip.set(title + "\n" + details);
  }
}
