package dev.diorama.editor.ui.fields;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.function.BiPredicate;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/**
 * A line of a form: a field's caption, with its description as the tooltip, and its controls. It is
 * hidden where the field does not apply.
 */
public final class FieldRow<T> {
  private final FieldBinding<T> binding;
  private final Label caption;
  private final HBox line;
  private BiPredicate<Document, Integer> condition = (_, _) -> true;

  FieldRow(WindowContext context, LibraryPanel library, Field<T> field) {
    binding = new FieldBinding<>(context, field);
    // A caption that could wrap would double the time of every layout.
    caption = Controls.label(field.label(), "caption");
    line = Controls.styled(Controls.row("line", caption), "field-row");
    line.getChildren().addAll(FieldControls.of(binding, library));
    Tooltip tooltip =
        Controls.tooltip(
            "%s\n%s\n\nIn a script: %s"
                .formatted(field.label(), field.description(), field.name()));
    caption.setTooltip(tooltip);
    Tooltip.install(line, tooltip);
  }

  public FieldBinding<T> binding() {
    return binding;
  }

  public FieldRow<T> withCaption(String text) {
    caption.setText(text);
    return this;
  }

  /** Adds a control after the generated ones. */
  public FieldRow<T> append(Node control) {
    line.getChildren().add(control);
    return this;
  }

  /** Puts a control in place of the generated ones. */
  public FieldRow<T> withControl(Function<FieldBinding<T>, Node> control) {
    line.getChildren().setAll(caption, control.apply(binding));
    return this;
  }

  /** Keeps the caption at the top, for a control of several lines. */
  public FieldRow<T> tall() {
    line.getStyleClass().add("tall");
    return this;
  }

  /** Shows it only for the rows of a document that pass a test. */
  public FieldRow<T> onlyIf(BiPredicate<Document, Integer> test) {
    condition = test;
    return this;
  }

  Node node() {
    return line;
  }

  /** Says whether it is shown. One with no control never is. */
  boolean read(Document document, int row) {
    boolean applies =
        line.getChildren().size() > 1
            && binding.read(document, row)
            && condition.test(document, row);
    Controls.setShown(line, applies);
    return applies;
  }
}
