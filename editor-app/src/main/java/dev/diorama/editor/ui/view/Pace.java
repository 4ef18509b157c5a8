package dev.diorama.editor.ui.view;

import dev.diorama.editor.viewport.GraphicsDevice;
import dev.diorama.editor.viewport.Picture;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/**
 * Chooses between a finished picture and a quick one. A software renderer takes several times as
 * long with shadows and multisampling, and a frame cannot be broken off. So there the picture is
 * finished at rest, and that of a heavy scene only after a longer one. While a heavy scene moves,
 * its picture is also smaller.
 */
final class Pace {
  private static final long HEAVY_TRIANGLES = 1_000_000;

  /** Finishing more than this would keep the user waiting for many seconds. */
  private static final long MOST_TRIANGLES = 8_000_000;

  private static final long UNKNOWN = Long.MAX_VALUE;

  private static final Duration REST = Duration.millis(300);
  private static final Duration LONG_REST = Duration.seconds(2);

  private final boolean software;
  private final PauseTransition quiet = new PauseTransition();
  private boolean awaiting;
  private boolean moving;
  private boolean rested;
  private long triangles;

  /** {@code onRest} should ask for the picture again. */
  Pace(GraphicsDevice device, Runnable onRest) {
    software = device.kind().equals("software renderer");
    quiet.setOnFinished(_ -> {
      // A smaller picture is first followed by a quick one of the full size.
      awaiting = shrink() > 1;
      rested = !awaiting;
      moving = false;
      onRest.run();
    });
  }

  int samples() {
    return finishes() ? 4 : 1;
  }

  /** By how much to divide the picture's sides. */
  int shrink() {
    if (!software || !moving || triangles <= HEAVY_TRIANGLES || triangles == UNKNOWN) {
      return 1;
    }
    return triangles <= MOST_TRIANGLES / 2 ? 2 : 3;
  }

  boolean finishes() {
    return !software
        || (rested ? triangles <= MOST_TRIANGLES : !moving && triangles <= HEAVY_TRIANGLES);
  }

  /** A scene counts as heavy until a picture has shown that it is not. */
  void opened() {
    triangles = UNKNOWN;
  }

  /** A lone change is finished at once. One that follows hard on another is part of a motion. */
  void changed() {
    moving = awaiting || quiet.getStatus() == Animation.Status.RUNNING;
    awaiting = true;
    rested = false;
    quiet.stop();
  }

  /** The picture that was last asked for has come. */
  void caughtUp(Picture picture) {
    // A smaller picture has coarser levels, and so says nothing of the full one.
    if (shrink() == 1) {
      triangles = picture.triangles();
    }
    if (awaiting && software) {
      quiet.setDuration(triangles > HEAVY_TRIANGLES && shrink() == 1 ? LONG_REST : REST);
      quiet.playFromStart();
    }
    awaiting = false;
  }
}
