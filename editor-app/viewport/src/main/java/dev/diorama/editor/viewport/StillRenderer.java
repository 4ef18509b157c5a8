package dev.diorama.editor.viewport;

import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.TracedPicture;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.api.BakeQuality;
import dev.diorama.render.api.BakeResult;
import dev.diorama.render.api.View;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Renders stills on the caller's thread: with every texture loaded, and no overlay. */
public final class StillRenderer implements AutoCloseable {

  /**
   * A picture, how many triangles passed culling for it, and how long each pass took if that was
   * asked for.
   */
  public record Still(Pixels pixels, long triangles, Map<String, Duration> passTimes) {}

  private static final int SOFTWARE_PATHS = 16;
  private static final int GPU_PATHS = 96;

  /** Where textures do not all fit, a bake weighs them as a picture of this side would. */
  private static final int BAKE_VIEW_SIDE = 2048;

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

  /** A traced picture has the device's usual number of paths. */
  public Still render(World world, RenderSettings settings) {
    return draw(world, settings, byte[]::new);
  }

  /** Draws into an array of the picture's size, which spares each frame of a series its own. */
  public Still render(World world, RenderSettings settings, byte[] rgba) {
    return draw(world, settings, _ -> rgba);
  }

  /** A path-traced picture, of so many paths a pixel; 0 for as many as suit the device. */
  public Still trace(World world, RenderSettings settings, int paths, Progress progress) {
    return trace(world, settings, paths, progress, byte[]::new);
  }

  /** {@code input} gives the world's instances as they stand around an origin. */
  BakeResult bake(
      World world,
      Function<FloatingOrigin, BakeInput> input,
      BakeQuality quality,
      Progress progress) {
    load(
        sync,
        world,
        new RenderSettings(
            Camera.framing(world.bounds(), Camera.THREE_QUARTERS, 1),
            BAKE_VIEW_SIDE,
            BAKE_VIEW_SIDE));
    return sync.bake(input, quality, progress);
  }

  /** {@code arrays} gives an array of so many bytes for the pixels. */
  static Still rasterise(
      SceneSync sync, World world, RenderSettings settings, IntFunction<byte[]> arrays) {
    View view = load(sync, world, settings);
    return read(sync.draw(view), view, arrays);
  }

  private Still draw(World world, RenderSettings settings, IntFunction<byte[]> arrays) {
    return settings.shading() == ShadingMode.TRACED
        ? trace(world, settings, 0, Progress.NONE, arrays)
        : rasterise(sync, world, settings, arrays);
  }

  private Still trace(
      World world,
      RenderSettings settings,
      int paths,
      Progress progress,
      IntFunction<byte[]> arrays) {
    int wanted = paths > 0 ? paths : device().isSoftware() ? SOFTWARE_PATHS : GPU_PATHS;
    View view = load(sync, world, settings.forTracing());
    try (TracedPicture picture = sync.trace(view, settings.depthOfField())) {
      while (!picture.refine(wanted)) {
        progress.reached(picture.paths() / wanted);
      }
      return read(picture.draw(view), view, arrays);
    }
  }

  private static View load(SceneSync sync, World world, RenderSettings settings) {
    sync.update(world, settings.camera());
    View view = sync.setView(settings, Overlays.NONE, View.Encoding.STRAIGHT_RGBA);
    sync.rebalanceTextures();
    sync.textureLoads().awaitAll();
    sync.lodLoads().awaitAll();
    return view;
  }

  private static Still read(Frame frame, View view, IntFunction<byte[]> arrays) {
    try (frame) {
      byte[] rgba = arrays.apply(4 * view.width() * view.height());
      frame.copyTo(ByteBuffer.wrap(rgba));
      return new Still(
          new Pixels(view.width(), view.height(), rgba), frame.triangles(), frame.passTimes());
    }
  }

  @Override
  public void close() {
    loader.close();
    sync.close();
    renderer.close();
  }
}
