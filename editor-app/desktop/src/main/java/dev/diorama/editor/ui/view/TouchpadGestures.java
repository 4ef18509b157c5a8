package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.Pointer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/**
 * Two fingers orbit, with Shift they pan, and a pinch zooms. It takes a touchpad's events from a
 * system that tells them from a wheel's.
 */
final class TouchpadGestures {
  /**
   * A pinch that doubles the distance between the fingers is worth this many notches of a wheel.
   */
  private static final double NOTCHES_A_DOUBLING = 4;

  private @Nullable Gesture swipe;
  private Point2D reached = Point2D.ZERO;

  static void install(
      Node surface,
      CameraController cameraController,
      Function<Point2D, Pointer> pointer,
      BooleanSupplier isBusy) {
    TouchpadGestures state = new TouchpadGestures();
    surface.addEventFilter(
        ScrollEvent.ANY,
        event -> {
          if (!isBusy.getAsBoolean()) {
            state.onScroll(event, cameraController, pointer);
          }
        });
    surface.setOnZoom(event -> {
      if (!isBusy.getAsBoolean()) {
        cameraController.zoom(
            pointer.apply(new Point2D(event.getX(), event.getY())),
            NOTCHES_A_DOUBLING * Math.log(event.getZoomFactor()) / Math.log(2));
      }
    });
  }

  private void onScroll(
      ScrollEvent event, CameraController cameraController, Function<Point2D, Pointer> pointer) {
    if (event.getEventType().equals(ScrollEvent.SCROLL_STARTED)) {
      reached = new Point2D(event.getX(), event.getY());
      Pointer at = pointer.apply(reached);
      swipe =
          cameraController.drag(new Pointer(at.view(), at.x(), at.y(), event.isShiftDown(), false));
    }
    Gesture open = swipe;
    if (open != null || event.isInertia()) {
      event.consume();
    }
    if (open != null && event.getEventType().equals(ScrollEvent.SCROLL_FINISHED)) {
      swipe = null;
      open.finish();
    } else if (open != null) {
      reached = reached.add(event.getDeltaX(), event.getDeltaY());
      open.move(pointer.apply(reached));
    }
  }
}
