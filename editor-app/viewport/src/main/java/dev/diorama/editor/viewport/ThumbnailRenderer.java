package dev.diorama.editor.viewport;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.View;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Renders thumbnails of library models, one at a time between frames, in a scene of its own. */
final class ThumbnailRenderer implements AutoCloseable {
  private record Job(
      Document document, int root, int side, CompletableFuture<RenderedFrame> result) {}

  private final AsyncLoader loader;
  private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
  private @Nullable SceneSync sync;
  private World world = World.EMPTY;

  /** The first job's request, once its model is in the scene. */
  private @Nullable FrameRequest prepared;

  ThumbnailRenderer(AsyncLoader loader) {
    this.loader = loader;
  }

  /** Any thread may call it. */
  CompletableFuture<RenderedFrame> request(Document document, int root, int side) {
    Job job = new Job(document, root, side, new CompletableFuture<>());
    jobs.add(job);
    return job.result();
  }

  /** Works on the first job, and says whether to call again without waiting for a wake-up. */
  boolean advance(Renderer renderer) {
    Job job = jobs.peek();
    if (job == null) {
      releaseScene();
      return false;
    }
    try {
      if (!job.result().isDone() && !tryToDraw(renderer, job)) {
        return false;
      }
    } catch (RuntimeException | Error e) {
      if (renderer.isLost()) {
        // The job waits for the next renderer.
        return false;
      }
      job.result().completeExceptionally(e);
      releaseScene();
    }
    jobs.remove();
    prepared = null;
    return true;
  }

  void cancelAll() {
    jobs.forEach(job -> job.result().cancel(false));
  }

  @Override
  public void close() {
    cancelAll();
    releaseScene();
  }

  private boolean tryToDraw(Renderer renderer, Job job) {
    if (sync == null) {
      // The viewport warns of a broken texture when its model is placed.
      sync = new SceneSync(renderer, loader, LodMode.FULL, _ -> {});
    }
    if (prepared == null) {
      Ids root = Ids.of(job.root());
      world = world.update(job.document(), root);
      int[] nodes = job.document().subtrees(root).stream().toArray();
      Camera camera = Camera.framing(world.bounds(Arrays.stream(nodes)), Camera.THREE_QUARTERS, 1);
      sync.updateSubset(world, nodes, camera);
      var settings =
          new RenderSettings(
              camera, job.side(), job.side(), ShadingMode.LIT, 4, false, Backdrop.TRANSPARENT);
      prepared = new FrameRequest(world, Selection.EMPTY, settings, Overlays.NONE);
    }
    View view = sync.setView(prepared.settings(), Overlays.NONE, View.Encoding.PREMULTIPLIED_BGRA);
    if (!sync.textureLoads().isEmpty()) {
      return false;
    }
    try (Frame frame = sync.draw(view)) {
      ByteBuffer pixels = ByteBuffer.allocateDirect(4 * job.side() * job.side());

      job.result().complete(RenderedFrame.of(prepared, frame, pixels, true, 0));
    }
    return true;
  }

  /** Frees all that is on the GPU. */
  void releaseScene() {
    if (sync != null) {
      sync.close();
    }
    sync = null;
    prepared = null;
    world = World.EMPTY;
  }
}
