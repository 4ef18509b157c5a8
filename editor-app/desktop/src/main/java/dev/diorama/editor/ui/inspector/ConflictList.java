package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.conflict.ConflictSummary;
import dev.diorama.editor.project.Resolve;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Notices;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The conflicts that a merge has left. Pointing at a side shows it in the viewport, and a click
 * takes it.
 */
final class ConflictList {
  private static final int MAX_SHOWN = 30;

  private final Editor editor;
  private final Notices notices;
  private final Runnable frameSelection;
  private final Label title = Controls.label("", "section-title");
  private final VBox rows = new VBox(8);
  private final VBox box;
  private List<ConflictSummary> shown = List.of();
  private History.@Nullable Drag preview;

  ConflictList(WindowContext context, Runnable frameSelection) {
    editor = context.editor();
    notices = context.notices();
    this.frameSelection = frameSelection;
    box =
        Controls.styled(
            new VBox(
                title,
                Controls.paragraph("Point at a value to see it, and click it to take it.", "muted"),
                rows,
                Controls.row(
                    "line",
                    all("All ours", Resolve.Side.OURS),
                    all("All theirs", Resolve.Side.THEIRS))),
            "section",
            "conflicts");
    editor.committedProperty().subscribe(this::show);
  }

  Node node() {
    return box;
  }

  private Node all(String label, Resolve.Side side) {
    return Controls.formButton(Action.of(label, () -> editor.apply(new Resolve(List.of(), side))));
  }

  private void show(Document document) {
    List<ConflictSummary> conflicts = ConflictSummary.all(document, editor.session().context());
    Controls.setShown(box, !conflicts.isEmpty());
    if (!conflicts.equals(shown)) {
      shown = conflicts;
      if (conflicts.isEmpty()) {
        notices.retract(Conflict.WARNING);
      }
      title.setText(Formatting.count(conflicts.size(), "merge conflict"));
      rows.getChildren().setAll(conflicts.stream().limit(MAX_SHOWN).map(this::row).toList());
    }
  }

  private Node row(ConflictSummary conflict) {
    Label subject =
        Controls.growing(
            Controls.label(
                conflict.field().isEmpty()
                    ? conflict.subject()
                    : conflict.subject() + ": " + conflict.field()));
    Action show =
        Action.of(
                "Show",
                () -> {
                  editor.select(Selection.of(conflict.node()));
                  frameSelection.run();
                })
            .withIcon(Feather.CROSSHAIR)
            .enabledWhen(new SimpleBooleanProperty(conflict.node() >= 0));
    Action keep =
        Action.of(
                "Keep it as it is now",
                () -> editor.apply(new Resolve(List.of(conflict.key()), Resolve.Side.CURRENT)))
            .withIcon(Feather.CHECK);
    return new VBox(
        3,
        Controls.row("line", subject, show.iconButton(), keep.iconButton()),
        Controls.line("Ours", side(conflict, conflict.ours(), Resolve.Side.OURS)),
        Controls.line("Theirs", side(conflict, conflict.theirs(), Resolve.Side.THEIRS)));
  }

  private Node side(ConflictSummary conflict, String value, Resolve.Side side) {
    Resolve resolve = new Resolve(List.of(conflict.key()), side);
    Button button =
        Controls.fieldButton(
            Action.of(
                Formatting.oneLine(value),
                () -> {
                  endPreview();
                  editor.apply(resolve);
                }));
    button.setId(Formatting.slug("take " + side));
    button.setOnMouseEntered(_ -> {
      preview = editor.history().beginDrag();
      preview.update(resolve);
    });
    button.setOnMouseExited(_ -> endPreview());
    return button;
  }

  private void endPreview() {
    if (preview != null) {
      preview.cancel();
      preview = null;
    }
  }
}
