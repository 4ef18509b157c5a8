package dev.diorama.editor.viewport;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.View;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Pictures of library models, drawn one at a time between frames, on a stage of their own. */
final class Thumbnails implements AutoCloseable {
  private record Order(
      Document document, int root, int side, CompletableFuture<RenderedFrame> result) {}

  private final Decoders decoders;
  private final Queue<Order> orders = new ConcurrentLinkedQueue<>();
  private @Nullable Stage stage;
  private World world = World.EMPTY;

  /** The first order, once it is on the stage. */
  private @Nullable FrameRequest staged;

  Thumbnails(Decoders decoders) {
    this.decoders = decoders;
  }

  /** Any thread may order. */
  CompletableFuture<RenderedFrame> order(Document document, int root, int side) {
    Order order = new Order(document, root, side, new CompletableFuture<>());
    orders.add(order);
    return order.result();
  }

  /** Works on the first order, and says whether to call again without waiting for news. */
  boolean advance(Renderer renderer) {
    Order order = orders.peek();
    if (order == null) {
      strike();
      return false;
    }
    try {
      if (!order.result().isDone() && !tryToDraw(renderer, order)) {
        return false;
      }
    } catch (RuntimeException | Error e) {
      if (renderer.isLost()) {
        // The order waits for the next renderer.
        return false;
      }
      order.result().completeExceptionally(e);
      strike();
    }
    orders.remove();
    staged = null;
    return true;
  }

  void cancelAll() {
    orders.forEach(order -> order.result().cancel(false));
  }

  @Override
  public void close() {
    cancelAll();
    strike();
  }

  private boolean tryToDraw(Renderer renderer, Order order) {
    if (stage == null) {
      // The viewport warns of a broken texture when its model is placed.
      stage = new Stage(renderer, decoders, LodMode.FULL, _ -> {});
    }
    if (staged == null) {
      Ids root = Ids.of(order.root());
      world = world.update(order.document(), root);
      int[] nodes = order.document().subtrees(root).stream().toArray();
      Camera camera = Camera.framing(world.bounds(Arrays.stream(nodes)), Camera.THREE_QUARTERS, 1);
      stage.showOnly(world, nodes, camera);
      var settings =
          new RenderSettings(
              camera, order.side(), order.side(), ShadingMode.LIT, 4, false, Backdrop.TRANSPARENT);
      staged = new FrameRequest(world, Selection.EMPTY, settings, Overlays.NONE);
    }
    View view = stage.aim(staged.settings(), Overlays.NONE, View.Encoding.PREMULTIPLIED_BGRA);
    if (!stage.textures().areLoaded()) {
      return false;
    }
    try (Frame frame = stage.draw(view)) {
      ByteBuffer pixels = ByteBuffer.allocateDirect(4 * order.side() * order.side());

      order.result().complete(RenderedFrame.of(staged, frame, pixels, true));
    }
    return true;
  }

  /** Lets go of all that is on the device. */
  void strike() {
    if (stage != null) {
      stage.close();
    }
    stage = null;
    staged = null;
    world = World.EMPTY;
  }
}
