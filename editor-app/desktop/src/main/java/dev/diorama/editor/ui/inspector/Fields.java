package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;

/** Controls that show the parts of one value of the document, and change it by edits. */
final class Fields<T> {
  private final WindowContext desk;
  private final List<Consumer<T>> showers = new ArrayList<>();
  private boolean showing;

  Fields(WindowContext desk) {
    this.desk = desk;
  }

  void show(T value) {
    showing = true;
    showers.forEach(shower -> shower.accept(value));
    showing = false;
  }

  void onShow(Consumer<T> shower) {
    showers.add(shower);
  }

  /** For {@code change}, see {@link NumberField}. */
  Node number(
      String name,
      String letter,
      double perPixel,
      Function<T, ? extends Number> part,
      Function<UnaryOperator<Double>, Edit> change) {
    NumberField field = new NumberField(desk, name, letter, perPixel, change);
    onShow(value -> field.show(part.apply(value).doubleValue()));
    return field.node();
  }

  /** A change of a number that is kept as a float. */
  static float changed(float number, UnaryOperator<Double> change) {
    return change.apply(Decimals.widened(number)).floatValue();
  }

  /** The titles are those of the options, in their order. */
  <E> Node choice(
      String name,
      List<E> options,
      List<String> titles,
      Function<T, E> part,
      Function<E, Edit> change) {
    ComboBox<String> box = Controls.growing(new ComboBox<>());
    box.getItems().setAll(titles);
    box.setAccessibleText(name);
    box.setMinWidth(0);
    box.setPrefWidth(0);
    onShow(value -> box.getSelectionModel().select(options.indexOf(part.apply(value))));
    box.valueProperty()
        .subscribe((_, title) -> apply(() -> change.apply(options.get(titles.indexOf(title)))));
    return box;
  }

  CheckBox check(String title, Function<T, Boolean> part, Function<Boolean, Edit> change) {
    CheckBox box = new CheckBox(title);
    onShow(value -> box.setSelected(part.apply(value)));
    box.selectedProperty().subscribe((_, on) -> apply(() -> change.apply(on)));
    return box;
  }

  /** Shows a node only for the values that it means something for. */
  <N extends Node> N when(Predicate<T> applies, N node) {
    onShow(value -> Controls.setShown(node, applies.test(value)));
    return node;
  }

  private void apply(Supplier<Edit> edit) {
    if (!showing) {
      desk.editor().apply(edit.get());
    }
  }
}
