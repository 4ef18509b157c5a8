package dev.diorama.editor.ui.view;

import dev.diorama.editor.viewport.RenderedFrame;
import java.time.Duration;
import java.util.Optional;

/**
 * Dynamic resolution and quality. A slow device takes several times as long with shadows and
 * multisampling, and a frame cannot be interrupted. So on such a device they are off during motion,
 * and come back after a rest, which is longer for a heavy scene. While a heavy scene moves, its
 * resolution also drops as far as ten frames a second require.
 */
final class AdaptiveQuality {
  static final Duration REST = Duration.ofMillis(300);
  static final Duration LONG_REST = Duration.ofSeconds(2);

  private static final long HEAVY_TRIANGLES = 1_000_000;

  /** Above this, a software device would take many seconds over a full-quality frame. */
  private static final long MAX_SOFTWARE_TRIANGLES = 8_000_000;

  /**
   * The least that a visible part costs at full quality, even if a quick frame culled it as tiny.
   */
  private static final int TRIANGLES_PER_PART = 16;

  /** The window takes some of each tenth of a second, too. */
  private static final Duration SLOW_FRAME = Duration.ofMillis(80);

  /** One frame may be slow for a new pipeline or an upload. */
  private static final int SLOW_FRAMES_IN_A_ROW = 4;

  private static final float MAX_DOWNSCALE = 4;

  private enum Phase {
    /** A frame has been requested. */
    AWAITING,
    /** It has arrived, and another change now would count as motion. */
    RESTING,
    RESTED
  }

  private final boolean software;
  private Phase phase = Phase.RESTED;
  private boolean moving;
  private int slowFrames;
  private long triangles;
  private float motionDownscale = 1;

  AdaptiveQuality(boolean software) {
    this.software = software;
  }

  int samples() {
    return isFullQuality() ? 4 : 1;
  }

  /** By how much to divide the picture's sides. */
  float downscale() {
    return isSlow() && moving && isHeavy() ? motionDownscale : 1;
  }

  boolean isFullQuality() {
    if (phase == Phase.RESTED) {
      return !software || triangles <= MAX_SOFTWARE_TRIANGLES;
    }
    return !isSlow() || (!moving && !isHeavy());
  }

  /** A scene counts as heavy until a picture has shown that it is not. */
  void opened() {
    triangles = Long.MAX_VALUE;
    motionDownscale = 1;
    slowFrames = 0;
  }

  /**
   * A lone change is drawn at full quality. One that closely follows another counts as motion, and
   * so does a {@code large} one, which has already kept the user waiting.
   */
  void changed(boolean large) {
    moving = large || phase != Phase.RESTED;
    phase = Phase.AWAITING;
    if (large) {
      // The last picture may have been of an empty scene, as before a deletion is undone.
      triangles = Long.MAX_VALUE;
      motionDownscale = Math.max(motionDownscale, 2);
    }
  }

  /** Learns from each picture, whose sides were divided by {@code usedDownscale}. */
  void frameArrived(RenderedFrame picture, float usedDownscale) {
    if (picture.paths() > 0) {
      // A traced picture says nothing of the rasteriser.
      return;
    }
    // A smaller picture has coarser levels, and so says nothing of the full one.
    if (usedDownscale == 1) {
      triangles = Math.max(picture.triangles(), (long) TRIANGLES_PER_PART * picture.parts());
    }
    double slowness = (double) picture.time().toNanos() / SLOW_FRAME.toNanos();
    if (!isSlow()) {
      slowFrames = moving && slowness > 1 ? slowFrames + 1 : 0;
    } else if (!picture.request().settings().shadows() && (slowness > 1 || slowness < 0.5)) {
      // In steps of a half, since each size needs render targets of its own.
      float halves = (float) Math.ceil(2 * usedDownscale * Math.sqrt(slowness));
      motionDownscale = Math.clamp(halves / 2, 1, MAX_DOWNSCALE);
    }
  }

  /** The picture that was last asked for has come. Says after how long to call {@link #rested}. */
  Optional<Duration> caughtUp() {
    if (phase != Phase.AWAITING) {
      return Optional.empty();
    }
    phase = Phase.RESTING;
    return Optional.of(isSlow() && isHeavy() && downscale() == 1 ? LONG_REST : REST);
  }

  /** Nothing has changed meanwhile. The picture should be asked for again. */
  void rested() {
    // A smaller picture is first followed by a quick one of the full size.
    phase = downscale() > 1 ? Phase.AWAITING : Phase.RESTED;
    moving = false;
  }

  private boolean isSlow() {
    return software || slowFrames >= SLOW_FRAMES_IN_A_ROW;
  }

  private boolean isHeavy() {
    return triangles > HEAVY_TRIANGLES;
  }
}
