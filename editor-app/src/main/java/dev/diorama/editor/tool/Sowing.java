package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Layout;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Scatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The settings of new scatters. Each begins at what suits the size of the chosen models. */
final class Sowing {
  private static final double STEEPEST = 40;

  private final Workbench bench;
  private final Palette palette;
  private final Map<List<Integer>, Double> scales = new HashMap<>();

  /** One for each choice of models: trees that were too tall say nothing of a fence. */
  private final Value<Double> scale =
      Value.of(() -> scales.getOrDefault(chosen(), 1.0), value -> scales.put(chosen(), value));

  private final Value<Double> density = fitted(across -> 0.8 / (across * across));
  private final Value<Double> spacing = fitted(across -> 0.7 * across);

  Sowing(Workbench bench, Palette palette) {
    this.bench = bench;
    this.palette = palette;
  }

  Palette palette() {
    return palette;
  }

  /** A setting that goes by how far across an instance is. What is typed lasts while that does. */
  Value<Double> fitted(UnaryOperator<Double> suiting) {
    return new Value<>() {
      private double setAt = Double.NaN;
      private double set;

      @Override
      public Double get() {
        return setAt == across() ? set : suiting.apply(across());
      }

      @Override
      public void set(Double value) {
        setAt = across();
        set = value;
      }
    };
  }

  private List<Integer> chosen() {
    return palette.models().stream().map(LibraryModel::id).toList();
  }

  private double across() {
    return Math.max(palette.size().x(), palette.size().z()) * scale.get();
  }

  /** How long an instance is along its X axis, and so along a path. */
  double length() {
    return palette.size().x() * scale.get();
  }

  Option scaleOption() {
    return Option.Amount.positive("Scale", scale);
  }

  List<Option> areaOptions() {
    return List.of(
        scaleOption(),
        Option.Amount.positive("Per m²", density),
        new Option.Amount("Spacing", spacing, 0, 1e6));
  }

  Layout.Area area(Ids surfaces) {
    return new Layout.Area(surfaces, List.of(), density.get(), spacing.get(), STEEPEST);
  }

  /** Of the chosen models in equal shares, if there are any. */
  Optional<Scatter> recipe(Layout layout, boolean varied) {
    Scatter.Variation like = varied ? Scatter.Variation.NATURAL : Scatter.Variation.NONE;
    var variation =
        new Scatter.Variation(
            like.turn(),
            like.minScale() * scale.get(),
            like.maxScale() * scale.get(),
            like.lean(),
            like.images());
    var choices =
        palette.models().stream().map(model -> new Scatter.Choice(model.id(), 1)).toList();
    // Another seed for each scatter, or two on the same ground would stand on the same spots.
    int seed = bench.history().committed().serial();
    return choices.isEmpty()
        ? Optional.empty()
        : Optional.of(new Scatter(layout, choices, seed, variation, Ids.EMPTY, 0, null));
  }

  /** The tool's own hint, once there is something to scatter. */
  String hint(String own) {
    return palette.model().isEmpty()
        ? "Choose models in the library. Ctrl+click there chooses several."
        : own;
  }
}
