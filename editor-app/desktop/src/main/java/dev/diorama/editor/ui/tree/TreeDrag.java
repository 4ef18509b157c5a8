package dev.diorama.editor.ui.tree;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.feature.hierarchy.Reparent;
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
  enum DropPosition {
    BEFORE,
    INSIDE,
    AFTER
  }

  private record DropSpot(int node, DropPosition position) {}

  private final TreePanel tree;
  private final Editor editor;
  private final VirtualGrid list;
  private boolean dragging;
  private @Nullable DropSpot target;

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

  boolean isOver(int node, DropPosition position) {
    return new DropSpot(node, position).equals(target);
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
    DropSpot next =
        list.contains(event.getX(), event.getY()) ? new DropSpot(-1, DropPosition.INSIDE) : null;
    Optional<TreeRow> over = rowOf(event.getPickResult().getIntersectedNode());
    if (over.isPresent()) {
      TreeRow row = over.get();
      double down =
          row.node().sceneToLocal(event.getSceneX(), event.getSceneY()).getY() / TreeRow.HEIGHT;
      boolean open = tree.canExpand(row.shownNode()) && tree.isExpanded(row.shownNode());
      next =
          new DropSpot(
              row.shownNode(),
              down < EDGE
                  ? DropPosition.BEFORE
                  : down > 1 - EDGE && !open ? DropPosition.AFTER : DropPosition.INSIDE);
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

  private int parent(DropSpot at) {
    return at.position() == DropPosition.INSIDE
        ? at.node()
        : editor.document().nodes().parent(at.node());
  }

  private void drop() {
    DropSpot at = target;
    end();
    if (at != null) {
      editor.apply(new Reparent(editor.targets(), parent(at), before(at)));
      tree.reveal(editor.selection().active());
      tree.refresh();
    }
  }

  private int before(DropSpot at) {
    Ids siblings = editor.document().children(parent(at));
    return switch (at.position()) {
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
