package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.feature.scatter.AddGallery;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.ui.actions.ArrangeActions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.fields.FieldRow;
import dev.diorama.editor.ui.fields.ReferenceControls;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** A scatter's settings. Its instances follow as they change. */
final class ScatterSection implements Section {
  private final Editor editor;
  private final Section fields;
  private final BooleanProperty hasErased = new SimpleBooleanProperty();

  ScatterSection(WindowContext context, LibraryPanel library, ArrangeActions actions) {
    editor = context.editor();
    FieldForm form = new FieldForm(context, library, "scatter.");
    form.<List<Scattering.Choice>>row("scatter.models")
        .tall()
        .withControl(binding -> new ScatterModels(binding, library).node());
    Stream.of("scatter.columns", "scatter.stepZ")
        .forEach(name -> form.row(name).onlyIf(where(scatter -> !isGalleryLine(scatter))));
    form.<Ids>row("scatter.avoid")
        .withControl(binding -> ReferenceControls.nodes(binding, ScatterSection::obstacleTitle))
        .onlyIf(
            where(scatter ->
                scatter.gallery() == null || scatter.layout() instanceof ScatterLayout.Area));
    form.row("scatter.margin").onlyIf(where(scatter -> !scatter.avoid().isEmpty()));
    FieldRow<Integer> seed = form.row("scatter.seed");
    seed.append(
        Action.of(
                "Next seed",
                () ->
                    editor.apply(
                        new SetField<>(
                            editor.targets(), seed.binding().field(), 1, SetField.Operation.ADD)))
            .withIcon(Feather.SHUFFLE)
            .iconButton());
    Action restore =
        Action.of(
                "Restore erased instances",
                () -> editor.apply(new Revert(Targets.of(editor.selection().active()), "")))
            .enabledWhen(hasErased);
    fields =
        new FieldSection("Scatter", form)
            .withLine(
                Controls.row(
                    "line", Controls.formButton(restore), Controls.formButton(actions.unpack())));
  }

  private static boolean isGalleryLine(Scattering scatter) {
    Scattering.Gallery gallery = scatter.gallery();
    return gallery != null
        && AddGallery.Arrangement.of(scatter.layout(), gallery.pictures().size())
            .equals(Optional.of(AddGallery.Arrangement.LINE));
  }

  private static String obstacleTitle(Document document, int node) {
    String title = ReferenceControls.title(document, ReferenceType.NODE, node);
    return document.has(EntityType.NODE, node) && Terrain.COMPONENT.has(document, node)
        ? "roads and lakes of " + title
        : title;
  }

  private static BiPredicate<Document, Integer> where(Predicate<Scattering> test) {
    return (document, node) ->
        test.test(Objects.requireNonNull(Scattering.COMPONENT.get(document, node)));
  }

  @Override
  public Node node() {
    return fields.node();
  }

  @Override
  public boolean show(Document document, int node) {
    boolean isScatter = fields.show(document, node);
    // It takes a pass over the instances, which a drag should not wait for.
    if (isScatter && document.equals(editor.history().committed())) {
      hasErased.set(Revert.hasDeleted(document, node));
    }
    return isScatter;
  }
}
