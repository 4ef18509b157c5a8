package dev.diorama.editor.ui;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.SavedProperties;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/**
 * The layout of the panels. Each can be resized and hidden, which is remembered. When the window is
 * resized, the viewport takes the difference.
 */
final class Docks {
  private final SavedProperties saved;
  private final List<Action> switches = new ArrayList<>();
  private final Region root;

  private enum DockSide {
    LEFT,
    RIGHT,
    BELOW
  }

  private record Panel(
      String title, Region node, DockSide side, int length, boolean shownAtFirst) {}

  Docks(
      SavedProperties saved,
      Region view,
      Region tree,
      Region history,
      Region inspector,
      Region library) {
    this.saved = saved;
    tree.setMinWidth(140);
    history.setMinWidth(160);
    inspector.setMinWidth(290);
    library.setMinSize(0, 30);
    Region upper = dock(view, new Panel("Scene tree", tree, DockSide.LEFT, 230, true));
    Region left = dock(upper, new Panel("Library", library, DockSide.BELOW, 190, true));
    Region main = dock(left, new Panel("Inspector", inspector, DockSide.RIGHT, 328, true));
    root = dock(main, new Panel("History", history, DockSide.RIGHT, 190, false));
  }

  Region node() {
    return root;
  }

  /** One for each panel, to show it or put it away. */
  List<Action> switches() {
    return switches;
  }

  private SplitPane dock(Region rest, Panel panel) {
    SplitPane pane = new SplitPane(rest);
    boolean tall = panel.side() == DockSide.BELOW;
    pane.setOrientation(tall ? Orientation.VERTICAL : Orientation.HORIZONTAL);
    SplitPane.setResizableWithParent(panel.node(), false);
    String key = Formatting.slug(panel.title());
    IntegerProperty length = saved.number(key + ".length", panel.length());
    BooleanProperty shown = saved.flag(key + ".shown", panel.shownAtFirst());
    switches.add(Action.toggle(panel.title(), shown).withKeys("Shortcut+" + (switches.size() + 1)));

    // A split pane takes shares, not lengths, so the length is applied once it has a size.
    var whole = tall ? pane.heightProperty() : pane.widthProperty();
    Runnable apply =
        () -> {
          double share = Math.min(length.get() / whole.get(), 0.7);
          pane.setDividerPositions(panel.side() == DockSide.LEFT ? share : 1 - share);
        };
    whole.subscribe((before, _) -> {
      if (before.doubleValue() == 0) {
        apply.run();
      }
    });
    shown.subscribe(on -> {
      if (on) {
        pane.getItems().add(panel.side() == DockSide.LEFT ? 0 : 1, panel.node());
        apply.run();
      } else {
        pane.getItems().remove(panel.node());
      }
    });
    pane.addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        event -> {
          if (shown.get() && event.getTarget() instanceof Node target && isDivider(target, pane)) {
            length.set((int) Math.round(tall ? panel.node().getHeight() : panel.node().getWidth()));
          }
        });
    return pane;
  }

  private static boolean isDivider(Node target, SplitPane pane) {
    Node child = pane.equals(target.getParent()) ? target : target.getParent();
    return child != null
        && pane.equals(child.getParent())
        && child.getStyleClass().contains("split-pane-divider");
  }
}
