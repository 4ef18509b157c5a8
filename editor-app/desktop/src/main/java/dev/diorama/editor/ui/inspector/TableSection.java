package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.ui.actions.ArrangeActions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.files.TableForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The file that a table follows, the surfaces that it stands on, and the way to its columns. */
final class TableSection implements Section {
  private final Label file = Controls.label("", "muted");
  private final FieldForm surfaces;
  private final VBox box;

  TableSection(WindowContext context, LibraryPanel library, ArrangeActions actions) {
    surfaces = new FieldForm(context, library, "table.over");
    Action columns =
        Action.of("Columns…", () -> TableForm.edit(context, context.editor().selection().active()));
    box =
        new VBox(
            Controls.label("Table", "section-title"),
            Controls.line("File", file),
            surfaces.node(),
            Controls.row(
                "line", Controls.formButton(columns), Controls.formButton(actions.unpack())));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    Source source = Library.RECIPE_SOURCE.get(document, node);
    file.setText(source == null ? "" : FileNames.name(source.file()));
    return surfaces.show(document, node);
  }
}
