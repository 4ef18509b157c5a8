package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.XDisplay.xdotool;

import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;

/**
 * A scene seen from above: where its origin is on the screen, and how many pixels a cell of the
 * rooms tool spans. It is measured once, since no picture is of the document itself while a tool
 * previews.
 */
record PlanOnScreen(Point2D origin, Point2D cell) {
  private static final double CELL_METRES = 4;

  /** Changes to the top view, and turns the wheel until a cell has no more than so many pixels. */
  static PlanOnScreen zoomedOut(User user, double cellPixels) {
    user.presses(KeyCode.DIGIT7);
    user.reads("Top");
    PlanOnScreen view = of(user);
    while (view.cell.getX() > cellPixels) {
      xdotool(
          "mousemove",
          (int) view.origin.getX(),
          (int) view.origin.getY(),
          "click",
          5,
          "sleep",
          0.3);
      view = of(user);
    }
    return view;
  }

  static PlanOnScreen of(User user) {
    Point2D origin = user.onScreen(new Vector3d());
    return new PlanOnScreen(
        origin, user.onScreen(new Vector3d(CELL_METRES, 0, CELL_METRES)).subtract(origin));
  }

  /** The place is in cells. */
  Point2D at(double x, double z) {
    return origin.add(x * cell.getX(), z * cell.getY());
  }
}
