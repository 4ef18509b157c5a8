package dev.diorama.editor.viewport;

import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.View;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Takes finished pictures on the caller's thread: every texture loaded, and no overlay. */
public final class Stills implements AutoCloseable {

  /** A picture, and how many triangles passed culling for it. */
  public record Still(Pixels pixels, long triangles) {}

  private final Renderer renderer = GraphicsDevice.open(Long.MAX_VALUE);
  private final Decoders decoders = new Decoders(() -> {});
  private final Stage stage;

  /** With every triangle. */
  public Stills(Consumer<String> warnings) {
    this(Detail.FULL, warnings);
  }

  /** Starts Vulkan, or refuses. */
  public Stills(Detail detail, Consumer<String> warnings) {
    stage = new Stage(renderer, decoders, detail, warnings);
  }

  public GraphicsDevice device() {
    return GraphicsDevice.of(renderer.device());
  }

  public Still take(World world, Shot shot) {
    return take(stage, world, shot);
  }

  static Still take(Stage stage, World world, Shot shot) {
    stage.show(world, shot.camera());
    View view = stage.aim(shot, Overlays.NONE, View.Encoding.STRAIGHT_RGBA);
    stage.textures().sharpen();
    stage.textures().awaitAll();
    stage.geometries().awaitNew(Decoders.AS_LONG_AS_IT_TAKES);
    try (Frame frame = stage.draw(view)) {
      byte[] rgba = new byte[4 * shot.width() * shot.height()];
      frame.copyTo(ByteBuffer.wrap(rgba));
      return new Still(new Pixels(shot.width(), shot.height(), rgba), frame.triangles());
    }
  }

  @Override
  public void close() {
    decoders.close();
    stage.close();
    renderer.close();
  }
}
