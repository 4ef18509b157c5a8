package dev.diorama.editor.ui.tree;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.ActiveGroup;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.NodeIcons;
import dev.diorama.editor.ui.common.NodeSwitch;
import dev.diorama.editor.ui.common.VirtualGrid;
import java.util.BitSet;
import java.util.Locale;
import javafx.event.Event;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.Ikon;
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
  private final StackPane lock = flagSwitch(Feather.LOCK, NodeSwitch.LOCKED);
  private final StackPane eye = flagSwitch(Feather.EYE_OFF, NodeSwitch.HIDDEN);
  private final HBox box = Controls.row("tree-row", indent, toggle, icon, name, lock, eye);
  private int row;
  private int node;

  TreeRow(TreePanel tree) {
    this.tree = tree;
    box.setAccessibleRole(AccessibleRole.TREE_ITEM);
    box.setUserData(this);
    LibraryDrag.acceptLook(
        box,
        (field, id) ->
            tree.editor()
                .apply(field.apply(LookFields.ALL).set(withAllMeshesUnder(affected()), id)));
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
      } else if (event.isStillSincePress()) {
        tree.click(row, event);
      }
    });
  }

  /** A look reaches into a group by itself, but not under a node that has a mesh. */
  private Targets withAllMeshesUnder(Selection nodes) {
    Document document = tree.editor().document();
    BitSet all = nodes.withDescendants(document);
    return Targets.of(
        LookFields.reached(document, Ids.of(nodes.stream())).equals(all)
            ? nodes
            : Selection.of(all));
  }

  private StackPane flagSwitch(Ikon picture, NodeSwitch which) {
    StackPane button = Controls.styled(new StackPane(new FontIcon(picture)), "switch");
    button.setAccessibleRole(AccessibleRole.TOGGLE_BUTTON);
    button.setAccessibleText(which.title());
    button.setOnMouseClicked(Event::consume);
    button.setOnMousePressed(event -> {
      event.consume();
      which.toggle(tree.editor(), Targets.of(affected()), node);
    });
    return button;
  }

  /** What is done to a selected row is done to the whole selection. */
  private Selection affected() {
    Selection selection = tree.editor().selection();
    return selection.contains(node) ? selection : Selection.of(node);
  }

  int index() {
    return row;
  }

  int shownNode() {
    return node;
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
    Controls.setPseudoClass(box, "active-group", node == ActiveGroup.of(document));
    Controls.setPseudoClass(
        box,
        "holds-selection",
        !selection.isEmpty()
            && node != selection.active()
            && !tree.isExpanded(node)
            && document.nodes().isWithin(selection.active(), node));
    // A search's matches are a moment behind an edit.
    box.setVisible(tree.editor().session().world().isPresent(node));
    if (!box.isVisible()) {
      return;
    }
    // Past a depth that would push the names out of sight, levels share an indent.
    indent.setMinWidth(INDENT * Math.min(tree.rows().depth(index), 10));
    toggle.setVisible(tree.canExpand(node));
    arrow.setIconCode(tree.isExpanded(node) ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
    icon.setIconCode(NodeIcons.of(document, node));
    name.setText(NodeNames.of(document, node));
    box.setAccessibleText(name.getText());
    Controls.setPseudoClass(box, "selected", selection.contains(node));
    Controls.setPseudoClass(box, "dimmed", !tree.editor().session().world().isShown(node));
    Controls.setPseudoClass(box, "omitted", document.is(Flag.NOT_EXPORTED, node));
    Controls.setPseudoClass(eye, "on", document.is(Flag.HIDDEN, node));
    Controls.setPseudoClass(lock, "on", document.is(Flag.LOCKED, node));
    for (TreeDrag.DropPosition position : TreeDrag.DropPosition.values()) {
      Controls.setPseudoClass(
          box, position.name().toLowerCase(Locale.ROOT), tree.drag().isOver(node, position));
    }
    Controls.setPseudoClass(box, "active", selection.active() == node);
    if (selection.active() == node) {
      tree.activeIsAt(name);
    }
  }
}
