package dev.diorama.editor.viewport;

import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.View;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Draws the viewport's main picture when its request changes or a load finishes, and refines a
 * path-traced one in between. It belongs to the render thread.
 */
final class LiveRenderer {
  /** A texture that loads this soon is worth waiting for: it spares a grey flash and a frame. */
  private static final Duration TEXTURE_WAIT = Duration.ofMillis(40);

  /** A frame without LODs can take far longer than generating them does. */
  private static final Duration LOD_WAIT = Duration.ofMillis(200);

  private final AsyncLoader loader;
  private final FrameRing frames;
  private final Predicate<FrameRequest> isNewest;
  private final Consumer<String> warnings;
  private @Nullable SceneSync sync;
  private @Nullable ProgressiveTrace trace;

  /** The last request that was begun. It is not tried again if it fails. */
  private @Nullable FrameRequest drawn;

  private @Nullable FrameRequest rebalanced;

  LiveRenderer(
      AsyncLoader loader,
      FrameRing frames,
      Predicate<FrameRequest> isNewest,
      Consumer<String> warnings) {
    this.loader = loader;
    this.frames = frames;
    this.isNewest = isNewest;
    this.warnings = warnings;
  }

  /** Draws the request or takes a step of tracing, and says whether that published a frame. */
  boolean advance(Renderer renderer, FrameRequest request) {
    boolean texturesChanged = sync != null && sync.textureLoads().takeFinished();
    boolean lodsChanged = sync != null && sync.lodLoads().takeFinished();
    boolean isEmpty = Math.min(request.settings().width(), request.settings().height()) <= 0;
    if (isEmpty || (!texturesChanged && !lodsChanged && request.equals(drawn))) {
      return stepTrace();
    }
    drawn = request;
    if (sync == null) {
      sync = new SceneSync(renderer, loader, LodMode.VIEWPORT, warnings);
    }
    if (texturesChanged || (trace != null && !trace.canShow(request))) {
      endTrace();
    }
    if (trace != null && trace.paths() > 0) {
      drawTraced(sync, trace, request);
      return true;
    }
    rasterise(sync, request);
    if (trace == null
        && request.settings().shading() == ShadingMode.TRACED
        && sync.textureLoads().isEmpty()) {
      boolean software = GraphicsDevice.of(renderer.device()).isSoftware();
      trace = new ProgressiveTrace(sync, request, software);
    }
    return true;
  }

  /** Whether all textures and LODs have loaded. */
  boolean isComplete() {
    return sync == null || sync.isComplete();
  }

  /** How long until {@link #advance} has tracing to do; empty if it has none. */
  Optional<Duration> untilNextStep() {
    return trace == null ? Optional.empty() : trace.untilNextStep();
  }

  /** Has the next {@link #advance} draw its request, even if that is the last one again. */
  void forgetRequest() {
    drawn = null;
    rebalanced = null;
  }

  /** Frees all that is on the GPU. */
  void releaseScene() {
    try (SceneSync _ = sync) {
      sync = null;
      endTrace();
    }
  }

  private void rasterise(SceneSync scene, FrameRequest request) {
    scene.update(request.world(), request.settings().camera());
    scene.select(request.selection());
    View view =
        scene.setView(request.settings(), request.overlays(), View.Encoding.PREMULTIPLIED_BGRA);
    scene.lodLoads().awaitNew(LOD_WAIT);
    scene.textureLoads().awaitNew(TEXTURE_WAIT);
    // This frame shows what has arrived so far, so that needs no frame of its own.
    scene.textureLoads().takeFinished();
    scene.lodLoads().takeFinished();
    try (Frame frame = scene.draw(view)) {
      // Rebalancing can take as long as a frame, so it waits until no newer request is pending.
      if (isNewest.test(request) && !request.equals(rebalanced)) {
        rebalanced = request;
        scene.rebalanceTextures();
      }
      publish(request, frame, scene.isComplete(), 0);
    }
  }

  private boolean stepTrace() {
    if (sync == null || trace == null || drawn == null || !trace.step()) {
      return false;
    }
    drawTraced(sync, trace, drawn);
    return true;
  }

  private void drawTraced(SceneSync scene, ProgressiveTrace traced, FrameRequest request) {
    scene.select(request.selection());
    try (Frame frame = traced.draw(request)) {
      publish(request, frame, true, traced.paths());
    }
  }

  private void publish(FrameRequest request, Frame frame, boolean complete, int paths) {
    ByteBuffer pixels = frames.borrow(4 * request.settings().width() * request.settings().height());
    frames.publish(RenderedFrame.of(request, frame, pixels, complete, paths));
  }

  private void endTrace() {
    try (ProgressiveTrace _ = trace) {
      trace = null;
    }
  }
}
