package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;

/** The field that lies over a row's name while it is renamed. */
final class RenameBox {
  private final Editor editor;
  private final Runnable onDone;
  private final CommitField name;
  private final TextField field;
  private int node;

  RenameBox(Editor editor, Runnable onDone) {
    this.editor = editor;
    this.onDone = onDone;
    name =
        new CommitField(
            "New name",
            typed -> editor.apply("Rename", HierarchyFeature.NAME.set(Targets.of(node), typed)),
            onDone);
    field = Controls.styled(name.field(), "rename");
    field.setManaged(false);
    field.setVisible(false);
    field.focusedProperty().subscribe((_, focused) -> field.setVisible(focused));
  }

  Node node() {
    return field;
  }

  void open(int renamed) {
    node = renamed;
    name.show(Formatting.oneLine(editor.document().nodes().name(node)));
    field.setVisible(true);
    field.requestFocus();
    field.selectAll();
  }

  void finish() {
    if (field.isVisible()) {
      onDone.run();
    }
  }

  /** Moves over a label, once that has been laid out. */
  void follow(Label label) {
    if (field.isVisible()) {
      Platform.runLater(() -> {
        Point2D corner =
            field.getParent().sceneToLocal(label.localToScene(0, label.getHeight() / 2));
        field.resizeRelocate(
            corner.getX() + 2,
            corner.getY() - TreeRow.HEIGHT / 2,
            label.getWidth(),
            TreeRow.HEIGHT);
      });
    }
  }
}
