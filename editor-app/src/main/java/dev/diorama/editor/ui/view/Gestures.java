package dev.diorama.editor.ui.view;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.Navigator;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.ui.common.Carry;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Turns the viewport's pointer and key events into gestures, one at a time. */
final class Gestures {
  private final Node surface;
  private final Supplier<Projection> view;
  private final Navigator navigator;
  private final ObservableValue<Tool> tool;
  private final Runnable redrawMarks;
  private final Flight flight;
  private @Nullable Gesture gesture;
  private MouseButton button = MouseButton.NONE;
  private @Nullable Vector2fc hover;

  Gestures(
      Node surface,
      Supplier<Projection> view,
      Navigator navigator,
      ObservableValue<Tool> tool,
      Runnable redrawMarks) {
    this.surface = surface;
    this.view = view;
    this.navigator = navigator;
    this.tool = tool;
    this.redrawMarks = redrawMarks;
    flight = new Flight(navigator);
    surface.setOnMousePressed(this::press);
    surface.setOnMouseDragged(this::drag);
    surface.setOnMouseReleased(this::release);
    surface.setOnMouseMoved(
        event -> hoverAt(new Vector2f((float) event.getX(), (float) event.getY())));
    surface.setOnMouseExited(_ -> hoverAt(null));
    surface.setOnScroll(this::scroll);
    surface.addEventHandler(KeyEvent.KEY_PRESSED, this::onKey);
    surface.addEventHandler(KeyEvent.KEY_RELEASED, this::onKey);
    surface
        .focusedProperty()
        .subscribe((_, focused) -> {
          if (!focused) {
            end(Gesture::cancel);
          }
        });
  }

  @Nullable Vector2fc hover() {
    return hover;
  }

  /** The viewport's side of a drag from the library. */
  Carry.Visit visit(Gesture drop) {
    return new Carry.Visit() {
      @Override
      public void move(Point2D point) {
        drop.move(pointer(point.getX(), point.getY(), false));
      }

      @Override
      public void drop(Point2D point) {
        drop.release(pointer(point.getX(), point.getY(), false));
        surface.requestFocus();
      }

      @Override
      public void leave() {
        drop.cancel();
      }
    };
  }

  Pointer pointer(double x, double y, boolean extending) {
    return new Pointer(view.get(), (float) x, (float) y, extending);
  }

  private Pointer pointer(MouseEvent event) {
    return pointer(event.getX(), event.getY(), event.isShiftDown() || event.isShortcutDown());
  }

  private void press(MouseEvent event) {
    // The focus moves first, so that a field being typed in commits to the old selection.
    surface.requestFocus();
    if (gesture == null) {
      button = event.getButton();
      Pointer pointer = pointer(event);
      gesture =
          switch (button) {
            case PRIMARY ->
                event.isAltDown() ? navigator.drag(pointer) : tool.getValue().press(pointer);
            case MIDDLE -> navigator.drag(pointer);
            case SECONDARY -> navigator.look(pointer);
            case NONE, BACK, FORWARD -> null;
          };
    }
  }

  private void drag(MouseEvent event) {
    if (gesture != null) {
      hover = null;
      gesture.move(pointer(event));
    }
  }

  private void release(MouseEvent event) {
    if (event.getButton() == button) {
      end(last -> last.release(pointer(event)));
    }
  }

  private void end(Consumer<Gesture> how) {
    Gesture last = gesture;
    gesture = null;
    flight.land();
    if (last != null) {
      how.accept(last);
      redrawMarks.run();
    }
  }

  private void scroll(ScrollEvent event) {
    if (event.getDeltaY() != 0 && (gesture == null || button != MouseButton.PRIMARY)) {
      double notches =
          event.getDeltaY() / (event.getMultiplierY() > 1 ? event.getMultiplierY() : 40);
      navigator.zoom(pointer(event.getX(), event.getY(), false), (float) notches);
    }
  }

  private void hoverAt(@Nullable Vector2fc point) {
    hover = point;
    redrawMarks.run();
  }

  /** While a gesture is open, keys are its own and start no command. */
  private void onKey(KeyEvent event) {
    if (gesture != null) {
      event.consume();
      if (event.getCode() == KeyCode.ESCAPE) {
        end(Gesture::cancel);
      } else if (button == MouseButton.SECONDARY) {
        flight.onKey(event);
      }
    }
  }
}
