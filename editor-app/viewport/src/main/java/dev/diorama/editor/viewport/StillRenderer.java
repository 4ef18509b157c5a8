package dev.diorama.editor.viewport;

import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.View;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Takes finished pictures on the caller's thread: every texture loaded, and no overlay. */
public final class StillRenderer implements AutoCloseable {

  /** A picture, and how many triangles passed culling for it. */
  public record Still(Pixels pixels, long triangles) {}

  private final Renderer renderer = GraphicsDevice.open(Long.MAX_VALUE);
  private final Decoders decoders = new Decoders(() -> {});
  private final Stage stage;

  /** With every triangle. */
  public StillRenderer(Consumer<String> warnings) {
    this(LodMode.FULL, warnings);
  }

  /** Starts Vulkan, or refuses. */
  public StillRenderer(LodMode detail, Consumer<String> warnings) {
    stage = new Stage(renderer, decoders, detail, warnings);
  }

  public GraphicsDevice device() {
    return GraphicsDevice.of(renderer.device());
  }

  public Still render(World world, RenderSettings settings) {
    return render(stage, world, settings);
  }

  static Still render(Stage stage, World world, RenderSettings settings) {
    stage.show(world, settings.camera());
    View view = stage.aim(settings, Overlays.NONE, View.Encoding.STRAIGHT_RGBA);
    stage.textures().sharpen();
    stage.textures().awaitAll();
    stage.geometries().awaitNew(Decoders.AS_LONG_AS_IT_TAKES);
    try (Frame frame = stage.draw(view)) {
      byte[] rgba = new byte[4 * settings.width() * settings.height()];
      frame.copyTo(ByteBuffer.wrap(rgba));
      return new Still(new Pixels(settings.width(), settings.height(), rgba), frame.triangles());
    }
  }

  @Override
  public void close() {
    decoders.close();
    stage.close();
    renderer.close();
  }
}
