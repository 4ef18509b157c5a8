package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.CameraController;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import javafx.animation.AnimationTimer;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Flies the camera by the keys that are held. Its timer runs only while one is. */
final class FlyControls extends AnimationTimer {
  private static final Map<KeyCode, Vector3dc> HEADINGS =
      Map.of(
          KeyCode.W, new Vector3d(0, 0, -1),
          KeyCode.S, new Vector3d(0, 0, 1),
          KeyCode.A, new Vector3d(-1, 0, 0),
          KeyCode.D, new Vector3d(1, 0, 0),
          KeyCode.Q, new Vector3d(0, -1, 0),
          KeyCode.E, new Vector3d(0, 1, 0));
  private static final double BOOST = 4;

  private final CameraController cameraController;
  private final Set<KeyCode> held = EnumSet.noneOf(KeyCode.class);
  private boolean boosted;
  private long last;

  FlyControls(CameraController cameraController) {
    this.cameraController = cameraController;
  }

  void onKey(KeyEvent event) {
    boosted = event.isShiftDown();
    if (event.getEventType().equals(KeyEvent.KEY_RELEASED)) {
      held.remove(event.getCode());
    } else if (HEADINGS.containsKey(event.getCode())
        && held.add(event.getCode())
        && held.size() == 1) {
      last = System.nanoTime();
      start();
    }
  }

  void releaseKeys() {
    held.clear();
  }

  @Override
  public void handle(long pulse) {
    if (held.isEmpty()) {
      stop();
      return;
    }
    long now = System.nanoTime();
    Vector3d heading = new Vector3d();
    held.stream().map(HEADINGS::get).forEach(heading::add);
    cameraController.fly(heading.mul(boosted ? BOOST : 1), (now - last) / 1e9);
    last = now;
  }
}
