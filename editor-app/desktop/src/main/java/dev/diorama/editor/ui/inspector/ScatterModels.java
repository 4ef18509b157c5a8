package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.fields.FieldBinding;
import dev.diorama.editor.ui.fields.ReferenceControls;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A scatter's models, each with its weight. */
final class ScatterModels {
  private record ModelLine(Node node, StringProperty name, NumberField weight) {}

  private final FieldBinding<List<Scattering.Choice>> binding;
  private final LibraryPanel library;
  private final BooleanProperty several = new SimpleBooleanProperty();
  private final List<ModelLine> lines = new ArrayList<>();
  private final VBox box;

  ScatterModels(FieldBinding<List<Scattering.Choice>> binding, LibraryPanel library) {
    this.binding = binding;
    this.library = library;
    IntConsumer add = model -> apply(all -> all.add(new Scattering.Choice(model, 1)));
    Button button =
        Controls.fieldButton(
            Action.of("Add a model…", () -> library.choose(ReferenceType.MODEL, add)));
    Controls.setPseudoClass(button, "empty", true);
    LibraryDrag.accept(button, ReferenceType.MODEL, add);
    box = Controls.growing(Controls.styled(new VBox(button), "lines"));
    binding.onShow(this::show);
  }

  Node node() {
    return box;
  }

  private void show(List<Scattering.Choice> choices) {
    several.set(choices.size() > 1);
    while (lines.size() < choices.size()) {
      lines.add(line(lines.size()));
      box.getChildren().add(lines.size() - 1, lines.getLast().node());
    }
    for (int i = 0; i < lines.size(); i++) {
      ModelLine line = lines.get(i);
      Controls.setShown(line.node(), i < choices.size());
      if (i < choices.size()) {
        line.name()
            .set(
                ReferenceControls.title(
                    binding.context().editor().document(),
                    ReferenceType.MODEL,
                    choices.get(i).model()));
        line.weight().show(choices.get(i).weight(), false);
      }
    }
  }

  private ModelLine line(int index) {
    StringProperty name = new SimpleStringProperty();
    NumberField weight =
        new NumberField(
                binding.context(),
                "Weight " + (index + 1),
                0.02,
                change ->
                    edit(all ->
                        all.set(
                            index,
                            new Scattering.Choice(
                                all.get(index).model(),
                                Math.max(change.applyTo(all.get(index).weight()), 0.01)))))
            .withLetter("×");
    Action swap =
        Action.of(
            name,
            () ->
                library.choose(
                    ReferenceType.MODEL,
                    model ->
                        apply(all ->
                            all.set(
                                index, new Scattering.Choice(model, all.get(index).weight())))));
    Action remove =
        Action.of("Remove this model", () -> apply(all -> all.remove(index)))
            .withIcon(Feather.X)
            .enabledWhen(several);
    return new ModelLine(
        Controls.row(
            "line",
            Controls.fieldButton(swap),
            Controls.styled(weight.node(), "narrow"),
            remove.iconButton()),
        name,
        weight);
  }

  private void apply(Consumer<List<Scattering.Choice>> change) {
    binding.context().editor().apply(edit(change));
  }

  private Edit edit(Consumer<List<Scattering.Choice>> change) {
    return FieldBinding.updateList(binding, change);
  }
}
