package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

@Doc(
    "Adds a group whose children are copies of models: at random over surfaces, or in another `layout`. It follows its surfaces and what it avoids. Answers with its key as `node`. Its settings are the `scatter.` fields.")
public record Scatter(
    String name,
    @Doc(required = true) List<Scattering.Choice> models,
    @Doc("The surfaces to stand on, and closed curves to stay within.") @Ref Ids over,
    @Doc("Nodes to keep clear of. A terrain stands for all its roads and lakes.") @Ref Ids avoid,
    @Doc(value = "If left out, half a model's width.", unit = "m", min = 0) @Nullable Double margin,
    @Doc(
            value = "If left out, about one for the ground that a model covers.",
            unit = "/m²",
            min = 0)
        @Nullable Double density,
    @Doc(
            value =
                "The least distance between two. If left out, 0.7 of a model's width, or less where the density needs it.",
            unit = "m",
            min = 0)
        @Nullable Double spacing,
    @Doc("In place of an area with that density and spacing.") @Nullable ScatterLayout layout,
    @Doc(value = "The group's own. If left out, amid the surfaces.", unit = "m")
        @Nullable Vector3dc position,
    @Doc(value = "Of the instances.", min = 1e-6, otherwise = "1") double scale,
    @Doc(
            "Whether they are turned at random, and a fifth smaller or larger. If left out, they are in an area.")
        @Nullable Boolean vary,
    @Doc("If left out, another for each scatter.") @Nullable Integer seed)
    implements Edit {
  /** In degrees. */
  static final double USUAL_MAX_SLOPE = 40;

  /** The default density, for instances of this width. */
  static double usualDensity(double across) {
    return 0.8 / (across * across);
  }

  static double usualSpacing(double across) {
    return 0.7 * across;
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    World world = World.of(draft);
    if (layout == null && over.isEmpty()) {
      throw new Refusal("A scatter needs surfaces to stand on, as over, or a layout.");
    }
    Stream.of(over, avoid)
        .forEach(nodes -> nodes.forEach(node -> Targets.require(document, EntityType.NODE, node)));
    Vector3d size = new Vector3d();
    models.forEach(choice ->
        size.max(world.modelBounds(document.library().require(choice.model()).root()).size()));
    double across = scale * (Math.max(size.x, size.z) > 0 ? Math.max(size.x, size.z) : 1);
    double perSquareMetre = Objects.requireNonNullElse(density, usualDensity(across));
    // Thinning by a wide spacing would leave far fewer than were asked for.
    double apart =
        Objects.requireNonNullElse(
            spacing,
            density == null
                ? usualSpacing(across)
                : Math.min(usualSpacing(across), 0.25 / Math.sqrt(density)));
    ScatterLayout chosen =
        Objects.requireNonNullElse(
            layout,
            new ScatterLayout.Area(
                List.of(),
                Decimals.rounded(perSquareMetre),
                Decimals.rounded(apart),
                USUAL_MAX_SLOPE));
    Scattering recipe =
        Scattering.of(chosen, models)
            .varied(scale, Objects.requireNonNullElse(vary, chosen instanceof ScatterLayout.Area))
            .with("over", over)
            .with("avoid", avoid)
            .with("margin", Objects.requireNonNullElse(margin, Decimals.rounded(across / 2)))
            .with("seed", Objects.requireNonNullElse(seed, document.serial()));
    Scattering.COMPONENT.set(
        draft,
        draft.addNode(
            name,
            nameOf(chosen),
            position != null
                ? position
                : over.isEmpty() || layout != null
                    ? new Vector3d()
                    : world.origins(over.stream()).centre()),
        recipe);
  }

  private static String nameOf(ScatterLayout layout) {
    return switch (layout) {
      case ScatterLayout.Area _ -> "scatter";
      case ScatterLayout.Path _ -> "path";
      case ScatterLayout.Along along -> along.joined() ? "fence" : "row";
      case ScatterLayout.Grid _ -> "grid";
      case ScatterLayout.Ring _ -> "ring";
    };
  }
}
