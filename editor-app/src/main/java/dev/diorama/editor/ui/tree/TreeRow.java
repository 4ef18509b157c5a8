package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.VirtualGrid;
import dev.diorama.editor.ui.common.Words;
import javafx.event.Event;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One line of the tree: an arrow, an icon for the node's kind, and its name. */
final class TreeRow implements VirtualGrid.Cell {
  static final double HEIGHT = 22;
  private static final double INDENT = 14;

  private final TreePanel tree;
  private final Region indent = new Region();
  private final FontIcon arrow = new FontIcon();
  private final StackPane toggle = Controls.styled(new StackPane(arrow), "toggle");
  private final FontIcon icon = Controls.styled(new FontIcon(), "kind");
  private final Label name = Controls.growing(new Label());
  private final HBox box = Controls.row("tree-row", indent, toggle, icon, name);
  private int row;
  private int node;

  TreeRow(TreePanel tree) {
    this.tree = tree;
    box.setAccessibleRole(AccessibleRole.TREE_ITEM);
    toggle.setOnMousePressed(event -> {
      event.consume();
      tree.toggle(node);
    });
    toggle.setOnMouseClicked(Event::consume);
    box.setOnMousePressed(event -> {
      event.consume();
      tree.press(row, event);
    });
    box.setOnMouseClicked(event -> {
      if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
        tree.rename();
      }
    });
  }

  @Override
  public Region node() {
    return box;
  }

  @Override
  public void show(int index) {
    Document document = tree.editor().document();
    Selection selection = tree.editor().selection();
    row = index;
    node = tree.rows().node(index);
    // A search's matches are a moment behind an edit.
    box.setVisible(tree.editor().bench().world().isPresent(node));
    if (!box.isVisible()) {
      return;
    }
    // Past a depth that would push the names out of sight, levels share an indent.
    indent.setMinWidth(INDENT * Math.min(tree.rows().depth(index), 10));
    toggle.setVisible(tree.canExpand(node));
    arrow.setIconCode(tree.isExpanded(node) ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
    icon.setIconCode(Controls.nodeIcon(document, node));
    name.setText(Words.nodeName(document, node));
    box.setAccessibleText(name.getText());
    Controls.setState(box, "selected", selection.contains(node));
    Controls.setState(box, "active", selection.active() == node);
    if (selection.active() == node) {
      tree.activeIsAt(name);
    }
  }
}
