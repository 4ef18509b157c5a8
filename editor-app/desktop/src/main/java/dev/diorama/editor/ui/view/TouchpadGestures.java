package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.Pointer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import org.jspecify.annotations.Nullable;

/**
 * Two fingers orbit, with Shift they pan, and a pinch zooms. It needs a system that marks the start
 * and the end of a swipe, as macOS does. Elsewhere a swipe arrives as turns of the wheel.
 */
final class TouchpadGestures {
  /** A pinch that doubles the distance between the fingers zooms by this many wheel notches. */
  private static final double NOTCHES_PER_DOUBLING = 4;

  private final CameraController cameraController;
  private final Function<Point2D, Pointer> pointer;
  private final BooleanSupplier isBusy;
  private @Nullable Gesture swipe;

  /** Where the pointer would be if the swipe were a drag. */
  private Point2D reached = Point2D.ZERO;

  /** No gesture begins while {@code isBusy} holds. */
  TouchpadGestures(
      CameraController cameraController,
      Function<Point2D, Pointer> pointer,
      BooleanSupplier isBusy) {
    this.cameraController = cameraController;
    this.pointer = pointer;
    this.isBusy = isBusy;
  }

  void install(Node surface) {
    surface.addEventFilter(ScrollEvent.ANY, this::onScroll);
    surface.setOnZoom(this::onPinch);
  }

  private void onPinch(ZoomEvent event) {
    if (!isBusy.getAsBoolean()) {
      cameraController.zoom(
          pointer.apply(new Point2D(event.getX(), event.getY())),
          NOTCHES_PER_DOUBLING * Math.log(event.getZoomFactor()) / Math.log(2));
    }
  }

  private void onScroll(ScrollEvent event) {
    if (event.getEventType().equals(ScrollEvent.SCROLL_STARTED) && !isBusy.getAsBoolean()) {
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
