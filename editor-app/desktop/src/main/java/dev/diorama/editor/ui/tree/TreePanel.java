package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.VirtualGrid;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.Locale;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The scene's nodes, to expand, search, select, rename and rearrange. */
public final class TreePanel {
  private final Editor editor;
  private final HierarchyRows hierarchy = new HierarchyRows();
  private final VirtualGrid list =
      new VirtualGrid(Double.POSITIVE_INFINITY, TreeRow.HEIGHT, () -> new TreeRow(this));
  private final TextField search = Controls.searchField("Search the scene");
  private final Label placeholder = Controls.label("", "placeholder");
  private final Label found = Controls.label("", "muted");
  private final LatestTask searching = new LatestTask();
  private final RenameBox renameBox;
  private final TreeDrag drag;
  private final VBox panel;
  private NodeRows rows = hierarchy;
  private int anchor = -1;
  private boolean selecting;

  public TreePanel(WindowContext context) {
    editor = context.editor();
    renameBox = new RenameBox(editor, list::requestFocus);
    drag = new TreeDrag(this, editor, list);
    placeholder.setMouseTransparent(true);
    HBox header =
        Controls.row(
            "panel-header",
            Controls.label("Scene", "panel-title"),
            Controls.spacer(),
            found,
            SceneChooser.of(editor));
    StackPane body = Controls.growing(new StackPane(list, placeholder, renameBox.node()));
    panel =
        Controls.styled(
            new VBox(header, Controls.row("panel-tools", Controls.growing(search)), body), "panel");
    list.setId("tree");
    list.setAccessibleRole(AccessibleRole.TREE_VIEW);
    list.setAccessibleText("Scene tree");
    list.setOnKeyPressed(this::onKey);
    list.setOnMousePressed(event -> {
      list.requestFocus();
      if (event.getTarget().equals(list)) {
        editor.select(Selection.EMPTY);
      }
    });
    list.addEventFilter(ScrollEvent.SCROLL, _ -> renameBox.finish());
    search.setId("tree-search");
    search.textProperty().subscribe((_, _) -> search(true));
    search.setOnAction(_ -> {
      if (rows.size() > 0 && rows instanceof SearchResults) {
        select(rows.range(rows.size() - 1, 0));
        list.requestFocus();
      }
    });
    editor.onOpen(_ -> {
      hierarchy.open(editor.document());
      search.clear();
      list.reveal(0);
      refresh();
    });
    editor.stateProperty().subscribe(this::changed);
    refresh();
  }

  public Region node() {
    return panel;
  }

  public void setContextMenu(List<Action> actions) {
    Controls.setContextMenu(list, actions);
  }

  public Action renameAction() {
    return Action.of("Rename", this::rename).withKeys("F2").enabledWhen(editor.hasSelection());
  }

  public Action searchAction() {
    return Action.of("Search the scene", search::requestFocus).withKeys("Shortcut+F");
  }

  private void changed(State before, State now) {
    Document was = before.document();
    Document document = now.document();
    hierarchy.update(document);
    if (!was.nodes().names().equals(document.nodes().names())
        || !was.nodes().rests().equals(document.nodes().rests())
        || !was.flags().equals(document.flags())
        || !was.roots().equals(document.roots())) {
      search(false);
    }
    Selection selection = now.selection();
    // The list scrolls to one newly selected node, but not after a command such as Select all.
    boolean isSinglePick = selection.size() <= before.selection().size() + 1;
    if (!selecting
        && isSinglePick
        && !selection.isEmpty()
        && selection.active() != before.selection().active()) {
      anchor = selection.active();
      list.reveal(
          rows.rowOf(rows instanceof SearchResults ? anchor : hierarchy.revealBriefly(anchor)));
    }
    refresh();
  }

  void reveal(int node) {
    hierarchy.reveal(node);
    list.reveal(rows.rowOf(node));
  }

  private void search(boolean fromTop) {
    String query = search.getText();
    if (query.isBlank()) {
      if (rows instanceof SearchResults) {
        rows = hierarchy;
        if (!editor.selection().isEmpty()) {
          reveal(editor.selection().active());
        }
        refresh();
      }
      return;
    }
    World world = editor.session().world();
    searching.run(
        () -> SearchResults.find(world, query),
        matches -> {
          if (query.equals(search.getText())) {
            rows = matches;
            list.reveal(fromTop ? 0 : -1);
            refresh();
          }
        });
  }

  void refresh() {
    boolean searched = rows instanceof SearchResults;
    placeholder.setText(
        rows.size() > 0 ? "" : searched ? "No name or property matches." : "The scene is empty.");
    found.setText(searched ? String.format(Locale.ROOT, "%,d found", rows.size()) : "");
    list.refresh(rows.size());
  }

  Editor editor() {
    return editor;
  }

  TreeDrag drag() {
    return drag;
  }

  NodeRows rows() {
    return rows;
  }

  boolean canExpand(int node) {
    return rows instanceof HierarchyRows && hierarchy.hasChildren(node);
  }

  boolean isExpanded(int node) {
    return hierarchy.isExpanded(node);
  }

  void toggle(int node) {
    hierarchy.setExpanded(node, !hierarchy.isExpanded(node));
    refresh();
  }

  void activeIsAt(Label name) {
    renameBox.follow(name);
  }

  void rename() {
    if (!editor.selection().isEmpty()) {
      int node = editor.selection().active();
      if (rows.rowOf(node) < 0) {
        search.clear();
      }
      reveal(node);
      refresh();
      renameBox.open(node);
    }
  }

  void press(int row, MouseEvent event) {
    list.requestFocus();
    int node = rows.node(row);
    Selection now = editor.selection();
    if (event.getButton() != MouseButton.PRIMARY) {
      select(now.contains(node) ? now.with(node) : Selection.of(node));
    } else if (event.isShortcutDown()) {
      anchor = node;
      select(now.contains(node) ? now.without(node) : now.with(node));
    } else if (event.isShiftDown() || !now.contains(node)) {
      goTo(row, event.isShiftDown());
    }
  }

  /** A press on a selected row keeps the others, since it may begin to drag them all. */
  void click(int row, MouseEvent event) {
    if (event.getButton() == MouseButton.PRIMARY
        && !event.isShortcutDown()
        && !event.isShiftDown()
        && row < rows.size()) {
      goTo(row, false);
    }
  }

  private void goTo(int row, boolean extending) {
    int from = extending ? rows.rowOf(anchor) : -1;
    if (from < 0) {
      anchor = rows.node(row);
    }
    select(rows.range(from < 0 ? row : from, row));
    list.reveal(row);
  }

  private void select(Selection nodes) {
    selecting = true;
    editor.select(nodes);
    selecting = false;
  }

  private void onKey(KeyEvent event) {
    int node = editor.selection().active();
    int row = rows.rowOf(node);
    KeyCode key = event.getCode();
    if (row >= 0 && (key == KeyCode.LEFT || key == KeyCode.RIGHT)) {
      event.consume();
      int parentRow = rows.rowOf(editor.document().nodes().parent(node));
      if (canExpand(node) && isExpanded(node) == (key == KeyCode.LEFT)) {
        toggle(node);
      } else if (key == KeyCode.LEFT && parentRow >= 0) {
        goTo(parentRow, false);
      } else if (key == KeyCode.RIGHT && canExpand(node)) {
        goTo(row + 1, false);
      }
    } else {
      list.step(row, key)
          .ifPresent(next -> {
            event.consume();
            goTo(next, event.isShiftDown());
          });
    }
  }
}
