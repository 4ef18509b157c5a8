package dev.diorama.editor.cli;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.StillRenderer;
import dev.diorama.editor.viewport.StillRenderer.Still;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.joml.Quaterniond;

/** What {@code render --frames} measures: whole frames, from the request to pixels in the heap. */
record FrameTimes(Still last, JsonObject report) {
  private static final Duration WARM_UP = Duration.ofMillis(500);

  /** How far the camera turns over all the frames, in radians. */
  private static final double TURN = 0.01;

  /** What moves plays at this rate. */
  private static final double FRAME_SECONDS = 1.0 / 60;

  /** {@code moments} gives the world so many seconds after the last frame's time. */
  static FrameTimes measure(
      StillRenderer stills, DoubleFunction<World> moments, RenderSettings settings, int frames) {
    Still still = stills.render(moments.apply(0), settings);
    // The window does not allocate a picture for each frame either.
    byte[] rgba = still.pixels().rgba();
    long warmUp = System.nanoTime();
    for (int i = frames; System.nanoTime() - warmUp < WARM_UP.toNanos(); i++) {
      still = stills.render(moments.apply(-i * FRAME_SECONDS), settings, rgba);
    }
    Camera camera = settings.camera();
    long[] nanos = new long[frames];
    for (int left = frames - 1; left >= 0; left--) {
      var turned = camera.orientation().rotateY(TURN * left / frames, new Quaterniond());
      long start = System.nanoTime();
      still =
          stills.render(
              moments.apply(-left * FRAME_SECONDS),
              settings.from(new Camera(camera.eye(), turned, camera.lens(), camera.distance())),
              rgba);
      nanos[left] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return new FrameTimes(
        still,
        JsonObject.EMPTY
            .with("device", stills.device().name())
            .with("medianFrameMs", millis(nanos[frames / 2]))
            .with("p99FrameMs", millis(nanos[Math.ceilDiv(99 * frames, 100) - 1]))
            .with("triangles", Json.of(still.triangles())));
  }

  private static Json millis(long nanos) {
    return Json.of(Math.round(nanos / 1e4) / 100.0);
  }
}
