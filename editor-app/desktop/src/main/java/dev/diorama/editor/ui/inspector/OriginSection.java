package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.ui.actions.ArrangeActions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The model, prefab or recipe that the active node follows, and what it overrides of that. */
final class OriginSection implements Section {
  private final Label source = Controls.label("", "muted");
  private final Label maker = Controls.label("", "muted");
  private final HBox model;
  private final HBox prefab;
  private final HBox recipe;
  private final OverrideList overrides;
  private final VBox box;
  private int recipeRoot;

  OriginSection(WindowContext context, ArrangeActions actions) {
    model =
        Controls.row(
            "line", source, Controls.spacer(), Controls.formButton(actions.replaceModel()));
    prefab =
        Controls.row(
            "line",
            Controls.formButton(actions.updatePrefab()),
            Controls.formButton(actions.unpack()));
    recipe =
        Controls.row(
            "line",
            maker,
            Controls.spacer(),
            Controls.formButton(
                Action.of("Settings", () -> context.editor().select(Selection.of(recipeRoot)))));
    overrides = new OverrideList(context.editor());
    box = new VBox(model, prefab, recipe, overrides.node());
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    int whole = document.whole(node);
    Optional<LibraryModel> placed = document.library().model(document.placedModel(whole));
    source.setText(
        placed
            .map(of ->
                (whole == node ? "Copy of " : "Part of ")
                    + (of.isPrefab() ? "prefab " : "")
                    + Formatting.oneLine(of.name()))
            .orElseGet(
                () -> "Copy of " + Formatting.templateName(document, document.template(node))));
    Controls.setShown(model, document.template(node) >= 0);
    Controls.setShown(prefab, placed.filter(LibraryModel::isPrefab).isPresent());
    recipeRoot = Recipes.maker(document, node);
    Controls.setShown(recipe, recipeRoot >= 0);
    maker.setText(recipeRoot < 0 ? "" : "Made by " + NodeNames.of(document, recipeRoot));
    boolean follows = document.template(node) >= 0 || recipeRoot >= 0;
    if (follows) {
      overrides.show(document, node);
    }
    return follows;
  }
}
