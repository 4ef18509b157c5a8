package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.ChangeScatter;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** {@link Fields} for the scatter that the inspector shows. */
final class ScatterFields {
  private final WindowContext desk;
  private final Fields<Scatter> all;
  private int root;

  ScatterFields(WindowContext desk) {
    this.desk = desk;
    this.all = new Fields<>(desk);
  }

  Fields<Scatter> all() {
    return all;
  }

  void show(int node, Scatter scatter) {
    root = node;
    all.show(scatter);
  }

  Edit edit(UnaryOperator<Scatter> change) {
    return new ChangeScatter(desk.editor().bench().world(), root, change);
  }

  void apply(UnaryOperator<Scatter> change) {
    desk.editor().apply(edit(change));
  }

  Node number(
      String name,
      String letter,
      double perPixel,
      Function<Scatter, Double> part,
      BiFunction<Scatter, Double, Scatter> with) {
    return all.number(
        name,
        letter,
        perPixel,
        part,
        change -> edit(scatter -> with.apply(scatter, change.apply(part.apply(scatter)))));
  }

  /** A line for a list of nodes, which the user sets by selecting them. */
  Node nodes(
      String caption,
      String purpose,
      Function<Scatter, Ids> part,
      BiFunction<Scatter, Ids, Scatter> with) {
    StringProperty title = new SimpleStringProperty();
    var well = Controls.well(Action.of(title, () -> askForNodes(purpose, with)));
    all.onShow(scatter -> {
      int count = part.apply(scatter).size();
      title.set(count == 0 ? "Choose nodes…" : Formatting.count(count, "node") + "; choose…");
      Controls.setState(well, "empty", count == 0);
    });
    Action clear =
        Action.of("None", () -> apply(scatter -> with.apply(scatter, Ids.EMPTY)))
            .withIcon(Feather.X);
    return Controls.line(caption, well, clear.iconButton());
  }

  private void askForNodes(String purpose, BiFunction<Scatter, Ids, Scatter> with) {
    Editor editor = desk.editor();
    int scatter = root;
    Runnable take =
        () -> {
          Ids chosen = editor.selection().without(scatter).tops(editor.document().nodes());
          if (editor.bench().world().isPresent(scatter)) {
            editor.select(Selection.of(scatter));
            editor.apply(
                new ChangeScatter(
                    editor.bench().world(), scatter, recipe -> with.apply(recipe, chosen)));
          }
        };
    desk.notices()
        .offer(
            "Select what the scatter is to %s.".formatted(purpose),
            Action.of("Use the selection", take));
    desk.focusViewport().run();
  }
}
