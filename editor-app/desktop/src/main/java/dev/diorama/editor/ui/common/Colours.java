package dev.diorama.editor.ui.common;

import dev.diorama.assets.material.Rgba;
import java.util.function.DoubleUnaryOperator;
import javafx.scene.paint.Color;

/** Between a document's linear colours and the screen's. Both ways they come out opaque. */
public final class Colours {
  private Colours() {}

  public static Color toColor(Rgba linear) {
    DoubleUnaryOperator srgb = part -> Math.clamp(Rgba.toSrgb(part), 0, 1);
    return Color.color(
        srgb.applyAsDouble(linear.red()),
        srgb.applyAsDouble(linear.green()),
        srgb.applyAsDouble(linear.blue()));
  }

  public static Rgba toRgba(Color srgb) {
    return new Rgba(
        Rgba.toLinear(srgb.getRed()),
        Rgba.toLinear(srgb.getGreen()),
        Rgba.toLinear(srgb.getBlue()),
        1);
  }
}
