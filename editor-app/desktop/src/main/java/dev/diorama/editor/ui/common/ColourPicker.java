package dev.diorama.editor.ui.common;

import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.History;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.image.PixelReader;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;

/**
 * A swatch that opens a {@link ColourWheel}. Its changes show at once, and are one undo step for
 * each time it is opened. Escape takes them back.
 */
public final class ColourPicker {
  private final Editor editor;
  private final boolean hasTemperature;
  private final Function<Rgba, Edit> change;
  private final StringProperty text = new SimpleStringProperty("");
  private final Rectangle swatch = Controls.styled(new Rectangle(22, 12), "swatch");
  private final Button button;
  private Rgba shown = Rgba.WHITE;

  public ColourPicker(Editor editor, boolean hasTemperature, Function<Rgba, Edit> change) {
    this.editor = editor;
    this.hasTemperature = hasTemperature;
    this.change = change;
    button = Controls.fieldButton(Action.of(text, this::open));
  }

  public Region node() {
    return button;
  }

  /** {@code isMixed} is whether the selected nodes differ in it. */
  public void show(Rgba colour, boolean isMixed) {
    shown = colour;
    swatch.setFill(Colours.toColor(colour));
    button.setGraphic(isMixed ? null : swatch);
    text.set(isMixed ? "mixed" : colour.withAlpha(1).hex());
    Controls.setPseudoClass(button, "empty", isMixed);
  }

  private Edit setting(Color colour) {
    return change.apply(Colours.toRgba(colour).withAlpha(shown.alpha()));
  }

  private void open() {
    Popup popup = new Popup();
    ColourWheel wheel =
        new ColourWheel(
            hasTemperature,
            () -> {
              popup.hide();
              takeFromWindow();
            });
    History.Drag drag = editor.history().beginDrag();
    wheel.colour().set(Colours.toColor(shown));
    wheel.colour().subscribe((_, colour) -> drag.update(setting(colour)));
    popup.getContent().add(wheel.node());
    popup.setAutoHide(true);
    popup.setOnHidden(_ -> drag.commit());
    popup.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            drag.cancel();
          }
          if (event.getCode() == KeyCode.ESCAPE || event.getCode() == KeyCode.ENTER) {
            event.consume();
            popup.hide();
          }
        });
    // A key that a popup leaves unused goes on to its owner, where it would be a shortcut.
    popup.addEventHandler(KeyEvent.ANY, KeyEvent::consume);
    popup.setOnShown(_ -> wheel.focusHex());
    Point2D under = button.localToScreen(button.getWidth(), button.getHeight() + 2);
    popup.setAnchorLocation(PopupWindow.AnchorLocation.CONTENT_TOP_RIGHT);
    popup.show(button, under.getX(), under.getY());
  }

  /** The next click gives the colour of the pixel under it, and does nothing else. */
  private void takeFromWindow() {
    Scene scene = button.getScene();
    Pane root = (Pane) scene.getRoot();
    PixelReader pixels = scene.snapshot(null).getPixelReader();
    Region cover = new Region();
    cover.setCursor(Cursor.CROSSHAIR);
    cover.setPickOnBounds(true);
    cover.setOnMouseClicked(event -> {
      root.getChildren().remove(cover);
      if (event.getButton() == MouseButton.PRIMARY) {
        editor.apply(setting(pixels.getColor((int) event.getSceneX(), (int) event.getSceneY())));
      }
    });
    cover.setOnKeyPressed(_ -> root.getChildren().remove(cover));
    root.getChildren().add(cover);
    cover.requestFocus();
  }
}
