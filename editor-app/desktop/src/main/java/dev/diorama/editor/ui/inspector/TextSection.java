package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.History;
import dev.diorama.editor.feature.decal.AddText;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** A text's settings. When one is added, its words get the keyboard, ready to be typed over. */
final class TextSection implements Section {
  private final Editor editor;
  private final Section fields;

  /** Redoing this step must not take the keyboard again. */
  private @Nullable Change added;

  TextSection(WindowContext context, LibraryPanel library) {
    editor = context.editor();
    fields = new FieldSection("Text", new FieldForm(context, library, "text."));
    editor
        .committedProperty()
        .subscribe((before, now) -> {
          if (now.nodes().size() > before.nodes().size()) {
            focusIfAdded(editor.history());
          }
        });
  }

  private void focusIfAdded(History history) {
    List<History.Step> steps = history.steps();
    if (!steps.isEmpty()
        && history.position() == steps.size()
        && steps.getLast().change() instanceof AddText step
        && !step.equals(added)) {
      added = step;
      // The tool is still ending its gesture, which a loss of focus would cancel.
      Platform.runLater(() -> {
        if (node().lookup("#text-content") instanceof TextField words) {
          words.requestFocus();
          words.selectAll();
        }
      });
    }
  }

  @Override
  public Node node() {
    return fields.node();
  }

  @Override
  public boolean show(Document document, int node) {
    return fields.show(document, node);
  }
}
