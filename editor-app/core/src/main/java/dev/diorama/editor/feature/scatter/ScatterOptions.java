package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.ToolOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The settings of new scatters. Each begins at what suits the size of the chosen models. */
public final class ScatterOptions {

  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final Map<List<Integer>, Double> scales = new HashMap<>();

  /** Each choice of models has its own scale, since one that suits trees need not suit a fence. */
  private final OptionValue<Double> scale =
      OptionValue.of(
          () -> scales.getOrDefault(chosen(), 1.0), value -> scales.put(chosen(), value));

  private final OptionValue<Double> density = sizedOption(Scatter::usualDensity);
  private final OptionValue<Double> spacing = sizedOption(Scatter::usualSpacing);

  public ScatterOptions(EditSession session, LibraryChoice libraryChoice) {
    this.session = session;
    this.libraryChoice = libraryChoice;
  }

  LibraryChoice libraryChoice() {
    return libraryChoice;
  }

  /**
   * A setting whose default follows from the width of an instance. A typed value lasts until that
   * width changes.
   */
  public OptionValue<Double> sizedOption(UnaryOperator<Double> ofWidth) {
    return new OptionValue<>() {
      private double setAt = Double.NaN;
      private double set;

      @Override
      public Double get() {
        double width = across();
        return setAt == width ? set : ofWidth.apply(width);
      }

      @Override
      public void set(Double value) {
        setAt = across();
        set = value;
      }
    };
  }

  List<Integer> chosen() {
    return libraryChoice.models().stream().map(LibraryModel::root).toList();
  }

  private double across() {
    Vector3dc size = libraryChoice.size();
    return Math.max(size.x(), size.z()) * scale.get();
  }

  /** How long an instance is along its X axis, and so along a path. */
  double length() {
    return libraryChoice.size().x() * scale.get();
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

  ScatterLayout.Area area(List<ScatterLayout.Dab> dabs) {
    return new ScatterLayout.Area(
        dabs,
        Decimals.rounded(density.get()),
        Decimals.rounded(spacing.get()),
        Scatter.USUAL_MAX_SLOPE);
  }

  /** Scatters the chosen models in equal shares, if there are any. */
  Optional<Edit> command(
      ScatterLayout layout, Vector3dc origin, Ids over, Ids avoid, double margin, boolean varied) {
    var choices = chosen().stream().map(model -> new Scattering.Choice(model, 1)).toList();
    return choices.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Scatter(
                "",
                choices,
                over,
                layout instanceof ScatterLayout.Area ? withTerrains(avoid, over) : avoid,
                margin,
                null,
                null,
                layout,
                Decimals.round(new Vector3d(origin)),
                scale.get(),
                varied,
                null));
  }

  /** What grows on a terrain keeps off its roads and lakes, also those that come later. */
  private Ids withTerrains(Ids avoid, Ids over) {
    Document document = session.document();
    IntStream terrains =
        over.stream()
            .map(node ->
                Optional.ofNullable(Curve.COMPONENT.get(document, node))
                    .filter(Curve::isArea)
                    .map(Curve::over)
                    .orElse(node))
            .filter(node -> node >= 0 && Terrain.COMPONENT.has(document, node));
    return Ids.of(IntStream.concat(avoid.stream(), terrains).distinct());
  }

  /** All that a stroke of the brush goes by. */
  List<Object> brushSettings() {
    return List.of(chosen(), area(List.of()), scale.get());
  }

  /** The tool's own hint, once there is something to scatter. */
  String hint(String own) {
    return libraryChoice.model().isEmpty()
        ? "Choose models in the library. Ctrl+click there chooses several."
        : own;
  }
}
