package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.fields.FieldForm;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * A section of generated rows under a title. It is there for the nodes that any of its fields
 * applies to.
 */
final class FieldSection implements Section {
  private final FieldForm form;
  private final HBox header;
  private final VBox box;

  FieldSection(String title, FieldForm form) {
    this.form = form;
    header = Controls.row("line", Controls.label(title, "section-title"), Controls.spacer());

    box = new VBox(header, form.node());
  }

  FieldSection withInHeader(Node control) {
    header.getChildren().add(control);
    return this;
  }

  /** Adds a line under the rows. */
  FieldSection withLine(Node line) {
    box.getChildren().add(line);
    return this;
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    return form.show(document, node);
  }
}
