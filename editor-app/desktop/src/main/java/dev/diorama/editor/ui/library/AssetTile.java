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
import javafx.scene.layout.BorderPane;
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

  /** How tiles are shown: as a list, or as a grid with pictures of a side. */
  record TileLayout(boolean isList, double side) {
    static final TileLayout USUAL = new TileLayout(false, PICTURE_SIDE);

    double pictureSide() {
      return isList ? side / 2.5 : side;
    }

    double width() {
      return isList ? 270 : side + WIDTH - PICTURE_SIDE;
    }

    /** {@code usual} is the height that its kind of tile has at first. */
    double height(double usual) {
      return isList ? Math.max(pictureSide() + 6, 22) : usual + side - PICTURE_SIDE;
    }
  }

  private final ImageView picture = new ImageView();
  private final FontIcon placeholder = new FontIcon();
  private final Label badge = Controls.label("", "badge");
  private final Label name = Controls.label("", "name");
  private final Label facts = Controls.label("", "facts");
  private final StringProperty tip = new SimpleStringProperty();
  private final StackPane frame =
      Controls.styled(new StackPane(placeholder, picture, badge), "frame");
  private final BorderPane box;
  private @Nullable TileLayout layout;

  AssetTile() {
    picture.setPreserveRatio(true);
    StackPane.setAlignment(badge, Pos.TOP_RIGHT);
    BorderPane.setAlignment(frame, Pos.CENTER);
    box = Controls.styled(new BorderPane(Controls.styled(new VBox(name, facts), "words")), "tile");
    box.setAccessibleRole(AccessibleRole.LIST_ITEM);
    box.accessibleTextProperty().bind(tip);
    Tooltip.install(box, Controls.tooltip(tip));
  }

  Region node() {
    return box;
  }

  void layOut(TileLayout wanted) {
    if (!wanted.equals(layout)) {
      layout = wanted;
      picture.setFitWidth(wanted.pictureSide());
      picture.setFitHeight(wanted.pictureSide());
      frame.setMinSize(wanted.pictureSide(), wanted.pictureSide());
      box.getChildren().remove(frame);
      (wanted.isList() ? box.leftProperty() : box.topProperty()).set(frame);
      name.setWrapText(!wanted.isList());
      Controls.setPseudoClass(box, "list", wanted.isList());
    }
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
    // JavaFX wraps only at white space, so a hair space goes between the words of a file's name.
    name.setText(title.replaceAll("(?<=[-_.])(?=.)", "\u200a"));
    facts.setText(line);
    Controls.setShown(facts, !line.isEmpty());
    badge.setText(count);
    badge.setVisible(!count.isEmpty());
    tip.set(title + "\n" + details);
  }
}
