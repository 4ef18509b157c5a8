package dev.diorama.editor.ui.view;

import dev.diorama.editor.viewport.GraphicsDevice;
import dev.diorama.editor.viewport.Picture;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/**
 * Chooses between a smooth picture and a quick one. A software renderer takes several times as long
 * over a multisampled frame, so there it is kept for scenes that are light and at rest.
 */
final class Pace {
  private static final long HEAVY_TRIANGLES = 1_000_000;

  private final boolean software;
  private final PauseTransition quiet = new PauseTransition(Duration.millis(300));
  private boolean awaiting;
  private boolean moving;
  private boolean heavy;

  /** {@code onRest} should ask for the picture again. */
  Pace(GraphicsDevice device, Runnable onRest) {
    software = device.kind().equals("software renderer");
    quiet.setOnFinished(_ -> {
      moving = false;
      onRest.run();
    });
  }

  int samples() {
    return software && (moving || heavy) ? 1 : 4;
  }

  /** A scene counts as heavy until a picture has shown that it is not. */
  void opened() {
    heavy = true;
  }

  /**
   * A lone change is drawn smooth at once. One that follows hard on another is part of a motion.
   */
  void changed() {
    moving = awaiting || quiet.getStatus() == Animation.Status.RUNNING;
    awaiting = true;
    quiet.stop();
  }

  /** The picture that was last asked for has come. */
  void caughtUp(Picture picture) {
    heavy = picture.triangles() > HEAVY_TRIANGLES;
    if (awaiting && software) {
      quiet.playFromStart();
    }
    awaiting = false;
  }
}
