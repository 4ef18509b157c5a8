package dev.diorama.editor.ui.common;

import dev.diorama.assets.light.BlackBody;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.paint.Color;
import org.joml.Vector3d;

/** Sets a colour by its temperature, and shows the kelvins of a colour that is near one. */
final class TemperatureSlider {
  private static final int COOLEST = 1500;
  private static final int HOTTEST = 12_000;
  private static final int STEP = 50;

  /** A colour that is farther than this from a black body's, in sRGB, has no temperature. */
  private static final double NEAR = 0.12;

  private final Slider slider = new Slider(COOLEST, HOTTEST, 6500);
  private final Label reading = Controls.label("", "kelvins");
  private final Node line = Controls.line("Temperature", slider, reading);
  private boolean isUpdating;

  TemperatureSlider(ObjectProperty<Color> colour) {
    slider.setId("colour-temperature");
    slider.setAccessibleText("Temperature");
    slider.setBlockIncrement(STEP);
    slider
        .valueProperty()
        .subscribe((_, _) -> {
          if (!isUpdating) {
            colour.set(colourAt(kelvins()));
          }
        });
    colour.subscribe(this::show);
  }

  Node node() {
    return line;
  }

  private int kelvins() {
    return STEP * (int) Math.round(slider.getValue() / STEP);
  }

  private void show(Color colour) {
    if (!colour.equals(colourAt(kelvins()))) {
      isUpdating = true;
      IntStream.iterate(COOLEST, each -> each <= HOTTEST, each -> each + STEP)
          .boxed()
          .min(Comparator.comparingDouble(each -> distance(colour, each)))
          .ifPresent(slider::setValue);
      isUpdating = false;
    }
    reading.setText(
        distance(colour, kelvins()) < NEAR
            ? String.format(Locale.ROOT, "%,d K", kelvins())
            : "– K");
  }

  /** Brightness is left out of it. */
  private static double distance(Color colour, int kelvins) {
    Color vivid = Color.hsb(colour.getHue(), colour.getSaturation(), 1);
    Color body = colourAt(kelvins);
    return Vector3d.distance(
        vivid.getRed(),
        vivid.getGreen(),
        vivid.getBlue(),
        body.getRed(),
        body.getGreen(),
        body.getBlue());
  }

  private static Color colourAt(int kelvins) {
    return Colours.toColor(BlackBody.colour(kelvins));
  }
}
