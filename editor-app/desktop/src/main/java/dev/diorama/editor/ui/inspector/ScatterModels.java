package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Scatter.Choice;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A scatter's models, each with its weight. */
final class ScatterModels {
  private record Line(Node node, StringProperty name, NumberField weight) {}

  private final WindowContext desk;
  private final ScatterFields fields;
  private final LibraryPanel library;
  private final BooleanProperty several = new SimpleBooleanProperty();
  private final List<Line> lines = new ArrayList<>();
  private final VBox box;

  ScatterModels(WindowContext desk, ScatterFields fields, LibraryPanel library) {
    this.desk = desk;
    this.fields = fields;
    this.library = library;
    var add = Controls.well(Action.of("Add a model…", () -> library.chooseModel(this::add)));
    Controls.setState(add, "empty", true);
    LibraryDrag.accept(
        add,
        cargo ->
            cargo instanceof LibraryDrag.Cargo.Model(int id)
                ? Optional.of(_ -> add(id))
                : Optional.empty());
    box = Controls.styled(new VBox(Controls.line("", add)), "lines");
  }

  Node node() {
    return box;
  }

  void show(Library models, Scatter scatter) {
    List<Choice> choices = scatter.models();
    several.set(choices.size() > 1);
    while (lines.size() < choices.size()) {
      lines.add(line(lines.size()));
      box.getChildren().add(lines.size() - 1, lines.getLast().node());
    }
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      Controls.setShown(line.node(), i < choices.size());
      if (i < choices.size()) {
        line.name()
            .set(
                Formatting.oneLine(
                    models
                        .model(choices.get(i).model())
                        .map(LibraryModel::name)
                        .orElse("(removed)")));
        line.weight().show(choices.get(i).weight());
      }
    }
  }

  private Line line(int index) {
    StringProperty name = new SimpleStringProperty();
    NumberField weight =
        new NumberField(
            desk,
            "Weight " + (index + 1),
            "×",
            0.02,
            change ->
                fields.edit(scatter ->
                    changed(
                        scatter,
                        all ->
                            all.set(
                                index,
                                new Choice(
                                    all.get(index).model(),
                                    Math.max(change.apply(all.get(index).weight()), 0.01))))));
    weight.node().setMaxWidth(58);
    Action swap =
        Action.of(
            name,
            () ->
                library.chooseModel(model ->
                    change(all -> all.set(index, new Choice(model, all.get(index).weight())))));
    Action remove =
        Action.of("Remove this model", () -> change(all -> all.remove(index)))
            .withIcon(Feather.X)
            .when(several);
    return new Line(
        Controls.line(
            index == 0 ? "Models" : "", Controls.well(swap), weight.node(), remove.iconButton()),
        name,
        weight);
  }

  private void add(int model) {
    change(all -> all.add(new Choice(model, 1)));
  }

  private void change(Consumer<List<Choice>> change) {
    fields.apply(scatter -> changed(scatter, change));
  }

  private static Scatter changed(Scatter scatter, Consumer<List<Choice>> change) {
    List<Choice> all = new ArrayList<>(scatter.models());
    change.accept(all);
    return scatter.withModels(List.copyOf(all));
  }
}
