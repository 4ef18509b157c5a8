package dev.diorama.editor.ui.history;

import dev.diorama.editor.document.History;
import dev.diorama.editor.feature.hierarchy.CopiedNodes;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.VirtualGrid;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.workspace.script.CopiedSteps;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * Every step, done and undone. A click goes to the moment after one. With Shift or Ctrl it marks
 * steps instead, to be copied as commands.
 */
public final class HistoryPanel {
  private static final int ROW_HEIGHT = 22;

  private final WindowContext context;
  private final Editor editor;
  private final VirtualGrid list =
      new VirtualGrid(Double.POSITIVE_INFINITY, ROW_HEIGHT, StepRow::new);
  private final BooleanProperty canCopy = new SimpleBooleanProperty();
  private final Action copy =
      Action.of("Copy as commands", this::copy).withIcon(Feather.TERMINAL).enabledWhen(canCopy);
  private final VBox panel;

  /** By row. Row 0 is the start, and row N the moment after the Nth step. */
  private final BitSet marked = new BitSet();

  private List<String> labels = List.of();

  /** Where a range begins. */
  private int anchor;

  public HistoryPanel(WindowContext context) {
    this.context = context;
    editor = context.editor();
    list.setId("history");
    list.setAccessibleRole(AccessibleRole.LIST_VIEW);
    list.setAccessibleText("History");
    list.setOnKeyPressed(this::onKey);
    Action markAll =
        Action.of("Mark all steps", () -> markRange(0, labels.size())).withKeys("Shortcut+A");
    List<Action> actions = List.of(copy.withKeys("Shortcut+C"), markAll);
    Controls.setContextMenu(list, actions);
    list.addEventHandler(KeyEvent.KEY_PRESSED, event -> Action.runMatching(actions, event));
    VBox footer =
        Controls.styled(
            new VBox(
                Controls.growing(Controls.formButton(copy)),
                Controls.paragraph("Shift+click marks several.", "muted")),
            "panel-footer");
    panel =
        Controls.styled(
            new VBox(
                Controls.row("panel-header", Controls.label("History", "panel-title")),
                Controls.growing(list),
                footer),
            "panel");
    Stream.of(
            editor.committedProperty(),
            editor.undoLabel(),
            editor.redoLabel(),
            panel.sceneProperty())
        .forEach(cause -> cause.subscribe(this::historyChanged));
  }

  public Region node() {
    return panel;
  }

  /** Copies the marked steps, or else the last one that is done. */
  public Action copyAction() {
    return copy;
  }

  private void historyChanged() {
    marked.clear();
    anchor = editor.history().position();
    if (panel.getScene() != null) {
      labels = editor.history().labels();
      list.reveal(anchor);
    }
    refresh();
  }

  private void refresh() {
    canCopy.set(!marked.isEmpty() || editor.history().position() > 0);
    list.refresh(labels.size() + 1);
  }

  private void goTo(int row) {
    editor.history().goTo(row);
    historyChanged();
  }

  private void markRange(int from, int to) {
    marked.clear();
    marked.set(Math.max(Math.min(from, to), 1), Math.max(from, to) + 1);
    refresh();
  }

  private void onKey(KeyEvent event) {
    // The end of the range that is not its anchor.
    int end =
        marked.isEmpty()
            ? anchor
            : marked.nextSetBit(0) < anchor ? marked.nextSetBit(0) : marked.length() - 1;
    list.step(event.isShiftDown() ? end : editor.history().position(), event.getCode())
        .ifPresent(row -> {
          event.consume();
          if (event.isShiftDown()) {
            markRange(anchor, row);
            list.reveal(row);
          } else {
            goTo(row);
          }
        });
  }

  private void press(int row, MouseEvent event) {
    list.requestFocus();
    if (event.isShiftDown()) {
      markRange(anchor, row);
    } else if (event.isShortcutDown()) {
      anchor = row;
      marked.set(row, row > 0 && !marked.get(row));
      refresh();
    } else if (event.getButton() == MouseButton.PRIMARY) {
      goTo(row);
    } else if (!marked.get(row)) {
      anchor = row;
      markRange(row, row);
    }
  }

  /** Naming a million nodes takes a while, so it is a job. */
  private void copy() {
    List<History.Step> all = editor.history().steps();
    List<History.Step> steps =
        (marked.isEmpty() ? IntStream.of(editor.history().position()) : marked.stream())
            .mapToObj(row -> all.get(row - 1))
            .toList();
    context
        .jobs()
        .read(
            "Copying commands",
            _ -> CopiedSteps.text(steps),
            text -> {
              if (!text.isEmpty()) {
                Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
                context
                    .notices()
                    .tell(
                        "Copied %s. Help > Scripting guide says how to run them."
                            .formatted(Formatting.count(text.lines().count(), "command")));
              }
              if (steps.stream().anyMatch(step -> step.change() instanceof CopiedNodes)) {
                context
                    .notices()
                    .warn(
                        "A paste of this window's own copy is no command, and was left out. In a script, use duplicate.");
              }
            });
  }

  private final class StepRow implements VirtualGrid.Cell {
    private final Label label = Controls.label("", "step");
    private int row;

    StepRow() {
      label.setAccessibleRole(AccessibleRole.LIST_ITEM);
      label.setOnMousePressed(event -> press(row, event));
    }

    @Override
    public Region node() {
      return label;
    }

    @Override
    public void show(int index) {
      row = index;
      label.setText(index == 0 ? "Start" : labels.get(index - 1));
      Controls.setPseudoClass(label, "selected", index == editor.history().position());
      Controls.setPseudoClass(label, "marked", marked.get(index));
      Controls.setPseudoClass(label, "undone", index > editor.history().position());
    }
  }
}
