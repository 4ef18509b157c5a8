package dev.diorama.editor.ui;

import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;

/** Where the panels lie. When the window is resized, the viewport takes the difference. */
final class Docks {
  private static final double TREE_WIDTH = 230;
  private static final double INSPECTOR_WIDTH = 300;
  private static final double LIBRARY_HEIGHT = 208;

  private Docks() {}

  static Region of(Region view, Region tree, Region inspector, Region library) {
    tree.setMinWidth(140);
    inspector.setMinWidth(260);
    library.setMinSize(0, 30);
    SplitPane upper = split(Orientation.HORIZONTAL, tree, view, tree, TREE_WIDTH);
    SplitPane left = split(Orientation.VERTICAL, upper, library, library, LIBRARY_HEIGHT);
    return split(Orientation.HORIZONTAL, left, inspector, inspector, INSPECTOR_WIDTH);
  }

  /** A split pane takes shares, not lengths, so the length is applied once it has a size. */
  private static SplitPane split(
      Orientation orientation, Region first, Region second, Region fixed, double length) {
    SplitPane pane = new SplitPane(first, second);
    pane.setOrientation(orientation);
    SplitPane.setResizableWithParent(fixed, false);
    (orientation == Orientation.HORIZONTAL ? pane.widthProperty() : pane.heightProperty())
        .subscribe((before, whole) -> {
          if (before.doubleValue() == 0) {
            double share = length / whole.doubleValue();
            pane.setDividerPositions(fixed.equals(first) ? share : 1 - share);
          }
        });
    return pane;
  }
}
