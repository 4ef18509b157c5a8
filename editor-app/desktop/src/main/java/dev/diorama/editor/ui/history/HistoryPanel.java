package dev.diorama.editor.ui.history;

import dev.diorama.editor.edit.History;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.VirtualGrid;
import java.util.List;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Every step, done and undone. Choosing one goes to the moment after it. */
public final class HistoryPanel {
  private static final int ROW_HEIGHT = 22;

  private final Editor editor;
  private final VirtualGrid list = new VirtualGrid(Double.POSITIVE_INFINITY, ROW_HEIGHT, Row::new);
  private final VBox panel;
  private List<String> labels = List.of();

  public HistoryPanel(Editor editor) {
    this.editor = editor;
    list.setId("history");
    list.setAccessibleRole(AccessibleRole.LIST_VIEW);
    list.setAccessibleText("History");
    list.setOnKeyPressed(event ->
        list.step(editor.history().position(), event.getCode())
            .ifPresent(position -> {
              event.consume();
              editor.history().goTo(position);
            }));
    panel =
        Controls.styled(
            new VBox(
                Controls.row("panel-header", Controls.label("History", "panel-title")),
                Controls.growing(list)),
            "panel");
    editor.committedProperty().subscribe(this::refresh);
    panel.sceneProperty().subscribe(this::refresh);
  }

  public Region node() {
    return panel;
  }

  private void refresh() {
    if (panel.getScene() != null) {
      History history = editor.history();
      labels = history.labels();
      list.refresh(labels.size() + 1);
      list.reveal(history.position());
    }
  }

  private final class Row implements VirtualGrid.Cell {
    private final Label label = Controls.label("", "step");
    private int position;

    Row() {
      label.setAccessibleRole(AccessibleRole.LIST_ITEM);
      label.setOnMousePressed(_ -> {
        list.requestFocus();
        editor.history().goTo(position);
      });
    }

    @Override
    public Region node() {
      return label;
    }

    @Override
    public void show(int index) {
      position = index;
      label.setText(index == 0 ? "Start" : labels.get(index - 1));
      Controls.setState(label, "selected", index == editor.history().position());
      Controls.setState(label, "undone", index > editor.history().position());
    }
  }
}
