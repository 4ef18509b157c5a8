package dev.diorama.editor.viewport;

import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.View;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Renders stills on the caller's thread: with every texture loaded, and no overlay. */
public final class StillRenderer implements AutoCloseable {

  /**
   * A picture, how many triangles passed culling for it, and how long each pass took if that was
   * asked for.
   */
  public record Still(Pixels pixels, long triangles, Map<String, Duration> passTimes) {}

  private final Renderer renderer = GraphicsDevice.open(Long.MAX_VALUE);
  private final AsyncLoader loader = new AsyncLoader(() -> {});
  private final SceneSync sync;

  /** Draws every triangle. */
  public StillRenderer(Consumer<String> warnings) {
    this(LodMode.FULL, warnings);
  }

  /** Starts Vulkan, or refuses. */
  public StillRenderer(LodMode lodMode, Consumer<String> warnings) {
    sync = new SceneSync(renderer, loader, lodMode, warnings);
  }

  public GraphicsDevice device() {
    return GraphicsDevice.of(renderer.device());
  }

  /** Has the stills that follow come with the device's time for each pass, or without. */
  public void setTimed(boolean on) {
    sync.setTimed(on);
  }

  public Still render(World world, RenderSettings settings) {
    return render(sync, world, settings);
  }

  static Still render(SceneSync sync, World world, RenderSettings settings) {
    sync.update(world, settings.camera());
    View view = sync.setView(settings, Overlays.NONE, View.Encoding.STRAIGHT_RGBA);
    sync.textures().rebalance();
    sync.textures().awaitAll();
    sync.geometries().awaitNew(AsyncLoader.NO_TIMEOUT);
    try (Frame frame = sync.draw(view)) {
      byte[] rgba = new byte[4 * settings.width() * settings.height()];
      frame.copyTo(ByteBuffer.wrap(rgba));
      return new Still(
          new Pixels(settings.width(), settings.height(), rgba),
          frame.triangles(),
          frame.passTimes());
    }
  }

  @Override
  public void close() {
    loader.close();
    sync.close();
    renderer.close();
  }
}
