package dev.diorama.editor.ui.view;

import dev.diorama.editor.feature.walk.Walker;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import javafx.animation.AnimationTimer;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Walks through the scene by the keys, and looks around by dragging. While it does, it has the
 * viewport's events to itself.
 */
final class WalkControls extends AnimationTimer {
  static final String HINT =
      "W, A, S, D: walk    Drag, or left and right: look    Shift: run    Space: jump    Escape: return";

  private static final Map<KeyCode, Vector3dc> DIRECTIONS =
      Map.of(
          KeyCode.W, new Vector3d(0, 0, -1),
          KeyCode.UP, new Vector3d(0, 0, -1),
          KeyCode.S, new Vector3d(0, 0, 1),
          KeyCode.DOWN, new Vector3d(0, 0, 1),
          KeyCode.A, new Vector3d(-1, 0, 0),
          KeyCode.D, new Vector3d(1, 0, 0));
  private static final double RUNNING = 2.2;
  private static final double RADIANS_PER_SECOND = 2;
  private static final double RADIANS_PER_PIXEL = 0.004;

  private final EditSession session;
  private final CameraController cameraController;
  private final Node surface;
  private final Set<KeyCode> held = EnumSet.noneOf(KeyCode.class);
  private @Nullable Walker walker;
  private Point2D pointer = Point2D.ZERO;
  private long last;

  WalkControls(EditSession session, CameraController cameraController, Node surface) {
    this.session = session;
    this.cameraController = cameraController;
    this.surface = surface;
    surface.addEventFilter(
        InputEvent.ANY,
        event -> {
          if (walker != null && !isMenuShortcut(event)) {
            event.consume();
            onEvent(walker, event);
          }
        });
    surface.focusedProperty().subscribe(held::clear);
  }

  /** Only a press is one. A release always gets through, or its key would stay held. */
  private static boolean isMenuShortcut(InputEvent event) {
    return event instanceof KeyEvent key
        && key.getEventType().equals(KeyEvent.KEY_PRESSED)
        && (key.isShortcutDown() || key.getCode().isFunctionKey());
  }

  /** Drops the user on what a pointer is over. */
  void begin(Pointer at, SurfacePicker picker) {
    surface.requestFocus();
    walker =
        Walker.at(
            session,
            picker.under(session.index(), at),
            at.view()
                .forward()
                .add(new Vector3d(0, 1e-3, 0).rotate(at.view().camera().orientation())));
    resume();
  }

  void end() {
    if (walker != null) {
      walker = null;
      held.clear();
      cameraController.showWalker(null);
    }
  }

  private void onEvent(Walker walking, InputEvent event) {
    if (event instanceof MouseEvent mouse) {
      Point2D now = new Point2D(mouse.getX(), mouse.getY());
      if (mouse.getEventType().equals(MouseEvent.MOUSE_PRESSED)) {
        surface.requestFocus();
      }
      if (mouse.getEventType().equals(MouseEvent.MOUSE_DRAGGED)) {
        walking.turn(
            RADIANS_PER_PIXEL * (now.getX() - pointer.getX()),
            RADIANS_PER_PIXEL * (now.getY() - pointer.getY()));
        cameraController.showWalker(walking.camera());
      }
      pointer = now;
    } else if (event instanceof KeyEvent key && key.getEventType().equals(KeyEvent.KEY_RELEASED)) {
      held.remove(key.getCode());
    } else if (event instanceof KeyEvent key && key.getCode() == KeyCode.ESCAPE) {
      end();
    } else if (event instanceof KeyEvent key
        && key.getEventType().equals(KeyEvent.KEY_PRESSED)
        && held.add(key.getCode())) {
      if (key.getCode() == KeyCode.SPACE) {
        walking.jump();
      }
      resume();
    }
  }

  private void resume() {
    last = System.nanoTime();
    start();
  }

  @Override
  public void handle(long pulse) {
    long now = System.nanoTime();
    double seconds = (now - last) / 1e9;
    last = now;
    if (walker != null) {
      Vector3d direction = new Vector3d();
      held.stream().filter(DIRECTIONS::containsKey).map(DIRECTIONS::get).forEach(direction::add);
      int turn = (held.contains(KeyCode.RIGHT) ? 1 : 0) - (held.contains(KeyCode.LEFT) ? 1 : 0);
      walker.turn(RADIANS_PER_SECOND * seconds * turn, 0);
      walker.advance(
          session.index(),
          direction.length() > 0
              ? direction.normalize(held.contains(KeyCode.SHIFT) ? RUNNING : 1)
              : direction,
          seconds);
      cameraController.showWalker(walker.camera());
    }
    if (walker == null || (held.isEmpty() && walker.isAtRest())) {
      stop();
    }
  }
}
