package dev.diorama.editor.ui.tree;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.edit.Reparent;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.VirtualGrid;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Drags the selection to another place in the tree: onto a row, between two, or below them all. */
final class TreeDrag {
  /** The share of a row's height, at its top and at its foot, that means "beside it". */
  private static final double EDGE = 0.25;

  /** Where the selection would go, as seen from the row under the pointer. */
  enum Place {
    BEFORE,
    INSIDE,
    AFTER
  }

  private record Target(int node, Place place) {}

  private final TreePanel tree;
  private final Editor editor;
  private final VirtualGrid list;
  private boolean dragging;
  private @Nullable Target target;

  TreeDrag(TreePanel tree, Editor editor, VirtualGrid list) {
    this.tree = tree;
    this.editor = editor;
    this.list = list;
    list.addEventFilter(
        MouseEvent.DRAG_DETECTED,
        event ->
            dragging =
                event.getButton() == MouseButton.PRIMARY
                    && rowOf((Node) event.getTarget()).isPresent()
                    && !editor.selection().isEmpty());
    list.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::move);
    list.addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> drop());
    list.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (dragging && event.getCode() == KeyCode.ESCAPE) {
            event.consume();
            end();
          }
        });
  }

  boolean isOver(int node, Place place) {
    return new Target(node, place).equals(target);
  }

  private static Optional<TreeRow> rowOf(@Nullable Node picked) {
    for (Node node = picked; node != null; node = node.getParent()) {
      if (node.getUserData() instanceof TreeRow row) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }

  private void move(MouseEvent event) {
    if (!dragging) {
      return;
    }
    Target next = list.contains(event.getX(), event.getY()) ? new Target(-1, Place.INSIDE) : null;
    Optional<TreeRow> over = rowOf(event.getPickResult().getIntersectedNode());
    if (over.isPresent()) {
      TreeRow row = over.get();
      double down =
          row.node().sceneToLocal(event.getSceneX(), event.getSceneY()).getY() / TreeRow.HEIGHT;
      boolean open = tree.canExpand(row.shownNode()) && tree.isExpanded(row.shownNode());
      next =
          new Target(
              row.shownNode(),
              down < EDGE ? Place.BEFORE : down > 1 - EDGE && !open ? Place.AFTER : Place.INSIDE);
      // Near either end the list scrolls, to keep a row beyond the pointer in sight.
      list.reveal(
          Math.clamp(
              row.index() + (event.getY() < list.getHeight() / 2 ? -1 : 1),
              0,
              tree.rows().size() - 1));
    }
    target =
        next != null
                && Reparent.isPossible(editor.document().nodes(), editor.selection(), parent(next))
            ? next
            : null;
    tree.refresh();
  }

  private int parent(Target at) {
    return at.place() == Place.INSIDE ? at.node() : editor.document().nodes().parent(at.node());
  }

  private void drop() {
    Target at = target;
    end();
    if (at != null) {
      editor.apply(new Reparent(editor.bench().world(), parent(at), before(at)));
      tree.reveal(editor.selection().active());
      tree.refresh();
    }
  }

  private int before(Target at) {
    Ids siblings = editor.document().children(parent(at));
    return switch (at.place()) {
      case BEFORE -> at.node();
      case INSIDE -> -1;
      case AFTER ->
          siblings.stream().dropWhile(node -> node != at.node()).skip(1).findFirst().orElse(-1);
    };
  }

  private void end() {
    dragging = false;
    if (target != null) {
      target = null;
      tree.refresh();
    }
  }
}
