package dev.diorama.editor.ui.view;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.ui.common.LibraryDrag;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Passes the viewport's pointer and key events on to the tool controller. */
final class ViewportInput {
  private final Node surface;
  private final Supplier<Projection> view;
  private final CameraController cameraController;
  private final Toolbox tools;
  private final ToolController controller;
  private final Runnable onChange;
  private final Consumer<String> tell;
  private final FlyControls flyControls;
  private Consumer<MouseEvent> onMenu = _ -> {};
  private boolean hasFlown;

  /** Whether a key began the open gesture, and in this viewport: a split view shares the tools. */
  private boolean isKeyGesture;

  /** The button whose release ends the open gesture; none for one that a key began. */
  private MouseButton button = MouseButton.NONE;

  /** The pointer's last event anywhere in the window. */
  private @Nullable MouseEvent last;

  ViewportInput(
      Node surface,
      Supplier<Projection> view,
      CameraController cameraController,
      Toolbox tools,
      Runnable onChange,
      Consumer<String> tell) {
    this.tell = tell;
    this.surface = surface;
    this.view = view;
    this.cameraController = cameraController;
    this.tools = tools;
    this.onChange = onChange;
    controller = tools.controller();
    flyControls = new FlyControls(cameraController);
    surface.setOnMousePressed(thenNotify(this::press));
    surface.setOnMouseDragged(thenNotify(event -> controller.move(pointer(event))));
    surface.setOnMouseReleased(thenNotify(this::release));
    surface.setOnMouseMoved(thenNotify(this::hover));
    surface.setOnMouseExited(thenNotify(_ -> controller.leave()));
    new TouchpadGestures(
            cameraController,
            this::pointer,
            () -> controller.isBusy() || cameraController.isWalking())
        .install(surface);
    surface.setOnScroll(this::scroll);
    surface.addEventHandler(KeyEvent.ANY, thenNotify(this::onKey));
    EventHandler<MouseEvent> windowFilter = this::onWindowEvent;
    surface
        .sceneProperty()
        .subscribe((before, now) -> {
          if (before != null) {
            before.removeEventFilter(MouseEvent.ANY, windowFilter);
          }
          if (now != null) {
            now.addEventFilter(MouseEvent.ANY, windowFilter);
          }
        });
    surface
        .focusedProperty()
        .subscribe((_, focused) -> {
          if (!focused) {
            run(controller::cancel);
          }
        });
  }

  private <E extends Event> EventHandler<E> thenNotify(Consumer<E> handler) {
    return event -> run(() -> handler.accept(event));
  }

  private void run(Runnable step) {
    try {
      step.run();
    } finally {
      if (!controller.isBusy()) {
        flyControls.releaseKeys();
        isKeyGesture = false;
      }
      onChange.run();
    }
  }

  /** The listener hears of a right click during which the camera neither turned nor flew. */
  void onMenu(Consumer<MouseEvent> listener) {
    onMenu = listener;
  }

  boolean isUnderPointer() {
    return surface.getScene() != null && surface.isHover();
  }

  /** Where the pointer is, or the middle of the picture if it is outside. */
  Pointer pointerOrCentre() {
    return last != null && surface.contains(local(last))
        ? pointer(last)
        : Pointer.atCentre(view.get());
  }

  /** Begins a transform with no button held. A click or Enter ends it. */
  void beginTransform(TransformMode motion, boolean copying) {
    surface.requestFocus();
    button = MouseButton.NONE;
    isKeyGesture = true;
    run(() ->
        tools.beginTransform(motion, copying, view.get(), last == null ? null : pointer(last)));
  }

  /** The viewport's side of a drag from the library. */
  LibraryDrag.DropListener dropListener(Gesture drop) {
    return new LibraryDrag.DropListener() {
      @Override
      public void move(Point2D point) {
        drop.move(pointer(point));
      }

      @Override
      public void drop(Point2D point) {
        drop.release(pointer(point));
        surface.requestFocus();
      }

      @Override
      public void leave() {
        drop.cancel();
      }
    };
  }

  /** At a point of the viewport, with the keys that were last held. */
  Pointer pointer(Point2D point) {
    return pointer(
        point, last != null && last.isShiftDown(), last != null && last.isShortcutDown());
  }

  private Pointer pointer(MouseEvent event) {
    return pointer(local(event), event.isShiftDown(), event.isShortcutDown());
  }

  private Pointer pointer(Point2D point, boolean shift, boolean control) {
    return new Pointer(view.get(), (float) point.getX(), (float) point.getY(), shift, control);
  }

  private Point2D local(MouseEvent event) {
    return surface.sceneToLocal(event.getSceneX(), event.getSceneY());
  }

  /** A gesture that a key began follows the pointer over the panels too. */
  private void onWindowEvent(MouseEvent event) {
    last = event;
    if (!isKeyGesture || !controller.isBusy()) {
      return;
    }
    if (event.getEventType().equals(MouseEvent.MOUSE_MOVED)) {
      event.consume();
      run(() -> controller.move(pointer(event)));
    } else if (event.getEventType().equals(MouseEvent.MOUSE_PRESSED)) {
      event.consume();
      run(event.getButton() == MouseButton.PRIMARY ? controller::finish : controller::cancel);
    }
  }

  private void hover(MouseEvent event) {
    // Choosing a model leaves the focus in the library, where the tool's keys would not reach it.
    if (tools.usesLibrary() && !(surface.getScene().getFocusOwner() instanceof TextInputControl)) {
      surface.requestFocus();
    }
    controller.move(pointer(event));
  }

  private void press(MouseEvent event) {
    // The focus moves first, so that a field being typed in commits to the old selection.
    surface.requestFocus();
    if (controller.isBusy()) {
      return;
    }
    button = event.getButton();
    if (button == MouseButton.MIDDLE || (button == MouseButton.PRIMARY && event.isAltDown())) {
      controller.begin(cameraController.drag(pointer(event)));
    } else if (button == MouseButton.SECONDARY) {
      hasFlown = false;
      controller.begin(cameraController.look(pointer(event)));
    } else if (button == MouseButton.PRIMARY) {
      controller.press(pointer(event));
    }
  }

  private void release(MouseEvent event) {
    if (event.getButton() == button) {
      controller.release(pointer(event));
      if (button == MouseButton.SECONDARY && event.isStillSincePress() && !hasFlown) {
        onMenu.accept(event);
      }
    }
  }

  private void scroll(ScrollEvent event) {
    if (event.getDeltaY() != 0
        && (!controller.isBusy()
            || button == MouseButton.MIDDLE
            || button == MouseButton.SECONDARY)) {
      double notches =
          event.getDeltaY() / (event.getMultiplierY() > 1 ? event.getMultiplierY() : 40);
      if (controller.isBusy() && button == MouseButton.SECONDARY) {
        hasFlown = true;
        BigDecimal speed =
            new BigDecimal(cameraController.changeSpeed(notches), new MathContext(2));
        tell.accept("Flying at %s m/s".formatted(Decimals.shown(speed.doubleValue())));
      } else {
        cameraController.zoom(pointer(new Point2D(event.getX(), event.getY())), (float) notches);
      }
    }
  }

  /** While a gesture is open, keys are its own and start no command. */
  private void onKey(KeyEvent event) {
    boolean pressed = event.getEventType().equals(KeyEvent.KEY_PRESSED);
    boolean used = controller.isBusy();
    if (event.getCode() == KeyCode.ESCAPE) {
      used |= pressed && controller.escape();
    } else if (event.getCode() == KeyCode.ALT) {
      // It is held to orbit, and letting it go must not give the keys to the menu bar.
      used = true;
    } else if (used && button == MouseButton.SECONDARY) {
      if (!event.getEventType().equals(KeyEvent.KEY_TYPED)) {
        hasFlown = true;
        flyControls.onKey(event);
      }
    } else if (event.getCode() == KeyCode.CONTROL || event.getCode() == KeyCode.COMMAND) {
      if (last != null && (used || surface.isHover())) {
        controller.move(pointer(local(last), event.isShiftDown(), event.isShortcutDown()));
      }
    } else if (used || !(event.isShortcutDown() || event.isAltDown())) {
      used |= character(event).map(controller::type).orElse(false);
    }
    if (used) {
      event.consume();
    }
  }

  /** Letters go by their keys, as the menus' do; digits and signs by what the layout types. */
  private static Optional<Character> character(KeyEvent event) {
    KeyCode code = event.getCode();
    if (event.getEventType().equals(KeyEvent.KEY_TYPED)) {
      return Optional.of(event.getCharacter())
          .filter(text -> text.matches("[\\d\\p{Punct}]"))
          .map(text -> text.charAt(0));
    }
    if (!event.getEventType().equals(KeyEvent.KEY_PRESSED)) {
      return Optional.empty();
    }
    if (code.isLetterKey()) {
      char letter = code.getChar().charAt(0);
      return Optional.of(event.isShiftDown() ? letter : Character.toLowerCase(letter));
    }
    return Optional.ofNullable(
        Map.of(KeyCode.ENTER, ToolController.ENTER, KeyCode.BACK_SPACE, ToolController.BACKSPACE)
            .get(code));
  }
}
