package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Scatter.Fit;
import dev.diorama.editor.document.Scatter.Gallery;
import dev.diorama.editor.document.Scatter.Variation;
import dev.diorama.editor.ui.commands.ArrangeCommands;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A scatter's settings. Its instances follow as they change. */
final class ScatterSection implements Section {
  private final ScatterFields fields;
  private final ScatterModels models;
  private final VBox box;

  ScatterSection(WindowContext desk, LibraryPanel library, ArrangeCommands commands) {
    fields = new ScatterFields(desk);
    models = new ScatterModels(desk, fields, library);
    Action refit = Action.of("Fit to the scene again", () -> fields.apply(scatter -> scatter));
    Action reseed =
        Action.of("Next seed", () -> fields.apply(scatter -> scatter.withSeed(scatter.seed() + 1)))
            .withIcon(Feather.SHUFFLE);
    box =
        new VBox(
            Controls.label("Scatter", "section-title"),
            LayoutLines.of(fields),
            fields
                .all()
                .when(scatter -> scatter.gallery() != null, Controls.line("Pictures", fit())),
            models.node(),
            Controls.line(
                "Turn",
                variation(
                    "Random turn",
                    "±",
                    1,
                    Variation::turn,
                    (v, turn) ->
                        new Variation(
                            Math.clamp(turn, 0, 180),
                            v.minScale(),
                            v.maxScale(),
                            v.lean(),
                            v.images()))),
            Controls.line(
                "Size",
                variation(
                    "Least size",
                    "≥",
                    0.01,
                    Variation::minScale,
                    (v, least) ->
                        new Variation(v.turn(), least, v.maxScale(), v.lean(), v.images())),
                variation(
                    "Greatest size",
                    "≤",
                    0.01,
                    Variation::maxScale,
                    (v, most) ->
                        new Variation(v.turn(), v.minScale(), most, v.lean(), v.images()))),
            Controls.line(
                "Lean",
                variation(
                    "Lean with the ground",
                    "",
                    0.005,
                    Variation::lean,
                    (v, lean) ->
                        new Variation(
                            v.turn(),
                            v.minScale(),
                            v.maxScale(),
                            Math.clamp(lean, 0, 1),
                            v.images()))),
            textures(library),
            Controls.line(
                "Seed",
                fields.number(
                    "Seed",
                    "",
                    0.1,
                    scatter -> (double) scatter.seed(),
                    (scatter, seed) -> scatter.withSeed((int) Math.round(seed))),
                reseed.iconButton()),
            fields.nodes(
                "Avoid",
                "keep clear of",
                Scatter::avoided,
                (scatter, nodes) -> scatter.avoiding(nodes, scatter.margin())),
            fields
                .all()
                .when(
                    scatter -> !scatter.avoided().isEmpty(),
                    Controls.line(
                        "Margin",
                        fields.number(
                            "Margin",
                            "",
                            0.02,
                            Scatter::margin,
                            (scatter, margin) ->
                                scatter.avoiding(scatter.avoided(), Math.max(margin, 0))))),
            Controls.row("line", Controls.plain(refit), Controls.plain(commands.unpack())));
  }

  private Node variation(
      String name,
      String letter,
      double perPixel,
      Function<Variation, Double> part,
      BiFunction<Variation, Double, Variation> with) {
    return fields.number(
        name,
        letter,
        perPixel,
        scatter -> part.apply(scatter.variation()),
        (scatter, value) -> scatter.with(with.apply(scatter.variation(), value)));
  }

  private Node fit() {
    return fields
        .all()
        .choice(
            "Fit",
            List.of(Fit.values()),
            Formatting.FITS,
            scatter -> scatter.gallery() == null ? Fit.CROP : scatter.gallery().fit(),
            fit ->
                fields.edit(scatter -> {
                  Gallery gallery = Objects.requireNonNull(scatter.gallery());
                  return scatter.with(new Gallery(gallery.pictures(), gallery.slot(), fit));
                }));
  }

  private Node textures(LibraryPanel library) {
    StringProperty title = new SimpleStringProperty();
    IntConsumer add = image -> setImages(images -> Ids.of(images.plus(image).stream().distinct()));
    var well = Controls.well(Action.of(title, () -> library.chooseTexture(add)));
    LibraryDrag.acceptTexture(well, add);
    fields
        .all()
        .onShow(scatter -> {
          int count = scatter.variation().images().size();
          title.set(count == 0 ? "Add one to pick from…" : "One of %d; add…".formatted(count));
          Controls.setState(well, "empty", count == 0);
        });
    Action clear =
        Action.of("No random textures", () -> setImages(_ -> Ids.EMPTY)).withIcon(Feather.X);
    return fields
        .all()
        .when(
            scatter -> scatter.gallery() == null,
            Controls.line("Textures", well, clear.iconButton()));
  }

  private void setImages(UnaryOperator<Ids> change) {
    fields.apply(scatter -> {
      Variation v = scatter.variation();
      return scatter.with(
          new Variation(v.turn(), v.minScale(), v.maxScale(), v.lean(), change.apply(v.images())));
    });
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    Scatter scatter = document.scatters().recipes().get(node);
    if (scatter != null) {
      models.show(document.library(), scatter);
      fields.show(node, scatter);
    }
    return scatter != null;
  }
}
