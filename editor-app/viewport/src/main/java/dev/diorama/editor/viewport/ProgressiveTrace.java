package dev.diorama.editor.viewport;

import dev.diorama.render.Frame;
import dev.diorama.render.TracedPicture;
import dev.diorama.render.api.View;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The viewport's path-traced picture. While the world and the camera rest it is refined, by steps
 * that are short enough for a newer request to be taken at once. It belongs to the render thread.
 */
final class ProgressiveTrace implements AutoCloseable {
  /** Tracing begins only after this long without a change, so whatever moves stays rasterised. */
  private static final Duration REST = Duration.ofMillis(150);

  private static final int SOFTWARE_PATHS = 64;
  private static final int GPU_PATHS = 1024;

  private final SceneSync sync;
  private final int mostPaths;
  private final long began = System.nanoTime();
  private final FrameRequest request;
  private @Nullable TracedPicture picture;
  private int paths;

  /** The sync must show the request, with all its textures. */
  ProgressiveTrace(SceneSync sync, FrameRequest request, boolean software) {
    this.sync = sync;
    this.request = request;
    mostPaths = software ? SOFTWARE_PATHS : GPU_PATHS;
  }

  /** Whether the picture can show another request too, which then differs only in its overlays. */
  boolean canShow(FrameRequest other) {
    return other.world().equals(request.world())
        && other.settings().forTracing().equals(request.settings().forTracing());
  }

  /** The paths for each pixel of the last picture that was reached. */
  int paths() {
    return paths;
  }

  /** How long until the next step is due; nothing once the picture is finished. */
  Optional<Duration> untilNextStep() {
    return paths == mostPaths
        ? Optional.empty()
        : Optional.of(REST.minusNanos(System.nanoTime() - began));
  }

  /** Takes a step if one is due, and says whether that has reached a better picture. */
  boolean step() {
    if (untilNextStep().map(Duration::isPositive).orElse(true)) {
      return false;
    }
    if (picture == null) {
      picture = sync.trace(viewOf(request), request.settings().depthOfField());
    }
    int next = Math.max(2 * paths, 1);
    boolean reached = picture.refine(next);
    paths = reached ? next : paths;
    return reached;
  }

  /** A picture must have been reached. */
  Frame draw(FrameRequest shown) {
    return Objects.requireNonNull(picture).draw(viewOf(shown));
  }

  @Override
  public void close() {
    if (picture != null) {
      picture.close();
    }
  }

  private View viewOf(FrameRequest shown) {
    return sync.setView(
        shown.settings().forTracing(), shown.overlays(), View.Encoding.PREMULTIPLIED_BGRA);
  }
}
