package dev.diorama.editor.ui.common;

import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Point2D;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.WritableImage;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/**
 * Chooses a colour: hue and saturation on a wheel, and beside it brightness, hex, an eyedropper,
 * and for a light its temperature.
 */
final class ColourWheel {
  private static final int SIDE = 132;

  private final ObjectProperty<Color> colour = new SimpleObjectProperty<>(Color.WHITE);
  private final Circle marker = Controls.styled(new Circle(5), "wheel-marker");
  private final ImageView disc = new ImageView(discImage());
  private final Slider brightness = new Slider(0, 1, 1);
  private final TextField hex = new TextField();
  private final VBox controls = Controls.form();
  private final HBox box;
  private boolean isUpdating;

  /** Black has no hue of its own, and a drag through it must not lose the one that it had. */
  private Color vivid = Color.WHITE;

  ColourWheel(boolean hasTemperature, Runnable eyedropper) {
    disc.setClip(new Circle(SIDE / 2.0, SIDE / 2.0, SIDE / 2.0));
    Pane wheel = new Pane(disc, marker);
    wheel.setId("colour-wheel");
    wheel.setMinSize(SIDE, SIDE);
    wheel.setOnMousePressed(this::point);
    wheel.setOnMouseDragged(this::point);
    Controls.growing(brightness).setAccessibleText("Brightness");
    brightness
        .valueProperty()
        .subscribe((_, value) -> choose(vivid.deriveColor(0, 1, value.doubleValue(), 1)));
    hex.setId("colour-hex");
    hex.setAccessibleText("Hex");
    hex.setPrefColumnCount(7);
    hex.textProperty()
        .subscribe((_, text) -> {
          if (text.strip().matches("#?\\p{XDigit}{6}")) {
            choose(Color.web("#" + text.strip().replace("#", "")));
          }
        });
    controls
        .getChildren()
        .addAll(
            Controls.line("Brightness", brightness),
            Controls.line(
                "Hex",
                hex,
                Action.of("Take a colour from the window", eyedropper)
                    .withIcon(Material2OutlinedAL.COLORIZE)
                    .iconButton()));
    if (hasTemperature) {
      controls.getChildren().add(new TemperatureSlider(colour).node());
    }
    box = Controls.styled(new HBox(12, wheel, controls), "colour-popup");
    colour.subscribe(this::show);
  }

  Region node() {
    return box;
  }

  ObjectProperty<Color> colour() {
    return colour;
  }

  /** What is typed next replaces the colour. */
  void focusHex() {
    hex.requestFocus();
    hex.selectAll();
  }

  private void point(MouseEvent event) {
    choose(at(event.getX(), event.getY(), brightness.getValue() > 0 ? brightness.getValue() : 1));
  }

  private static Color at(double x, double y, double brightness) {
    Point2D offset = new Point2D(x, y).subtract(SIDE / 2.0, SIDE / 2.0);
    return Color.hsb(
        Math.toDegrees(Math.atan2(-offset.getY(), offset.getX())),
        Math.min(2 * offset.magnitude() / SIDE, 1),
        brightness);
  }

  private void choose(Color chosen) {
    if (!isUpdating) {
      colour.set(chosen);
    }
  }

  private void show(Color shown) {
    isUpdating = true;
    vivid = shown.getBrightness() > 0 ? Color.hsb(shown.getHue(), shown.getSaturation(), 1) : vivid;
    double radius = vivid.getSaturation() * SIDE / 2;
    marker.setCenterX(SIDE / 2.0 + radius * Math.cos(Math.toRadians(vivid.getHue())));
    marker.setCenterY(SIDE / 2.0 - radius * Math.sin(Math.toRadians(vivid.getHue())));
    brightness.setValue(shown.getBrightness());
    String text = Colours.toRgba(shown).withAlpha(1).hex();
    if (!text.endsWith(hex.getText().strip().toLowerCase(Locale.ROOT)) || hex.getText().isBlank()) {
      hex.setText(text);
    }
    isUpdating = false;
  }

  private static Image discImage() {
    WritableImage image = new WritableImage(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
      for (int x = 0; x < SIDE; x++) {
        image.getPixelWriter().setColor(x, y, at(x + 0.5, y + 0.5, 1));
      }
    }
    return image;
  }
}
