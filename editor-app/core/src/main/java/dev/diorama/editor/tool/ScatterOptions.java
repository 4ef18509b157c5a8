package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The settings of new scatters. Each begins at what suits the size of the chosen models. */
final class ScatterOptions {
  private static final double STEEPEST = 40;

  private final EditSession bench;
  private final LibraryChoice palette;
  private final Map<List<Integer>, Double> scales = new HashMap<>();

  /** One for each choice of models: trees that were too tall say nothing of a fence. */
  private final OptionValue<Double> scale =
      OptionValue.of(
          () -> scales.getOrDefault(chosen(), 1.0), value -> scales.put(chosen(), value));

  private final OptionValue<Double> density = fitted(across -> 0.8 / (across * across));
  private final OptionValue<Double> spacing = fitted(across -> 0.7 * across);

  ScatterOptions(EditSession bench, LibraryChoice palette) {
    this.bench = bench;
    this.palette = palette;
  }

  LibraryChoice palette() {
    return palette;
  }

  /** A setting that goes by how far across an instance is. What is typed lasts while that does. */
  OptionValue<Double> fitted(UnaryOperator<Double> suiting) {
    return new OptionValue<>() {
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

  ToolOption scaleOption() {
    return ToolOption.Amount.positive("Scale", scale);
  }

  List<ToolOption> areaOptions() {
    return List.of(
        scaleOption(),
        ToolOption.Amount.positive("Per m²", density),
        new ToolOption.Amount("Spacing", spacing, 0, 1e6));
  }

  ScatterLayout.Area area(Ids surfaces) {
    return new ScatterLayout.Area(surfaces, List.of(), density.get(), spacing.get(), STEEPEST);
  }

  /** Of the chosen models in equal shares, if there are any. */
  Optional<Scatter> recipe(ScatterLayout layout, boolean varied) {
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
