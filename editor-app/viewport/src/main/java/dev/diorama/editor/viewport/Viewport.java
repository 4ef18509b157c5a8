package dev.diorama.editor.viewport;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.diagnostics.ErrorReporter;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.Mipmaps;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The live viewport, with its render thread. That thread owns the renderer, draws the newest
 * request and sleeps when there is none. Any thread may call this class, and only {@link #open},
 * {@link #still} and {@link #close} wait. After any failure it begins again from the document, with
 * a new renderer.
 */
public final class Viewport implements AutoCloseable {
  /** How often to look for a device while there is none, as when its driver is being reset. */
  private static final Duration RETRY = Duration.ofSeconds(2);

  private record Listeners(Runnable onFrame, Consumer<String> onWarning) {}

  private final DeviceRecovery recovery;
  private final Semaphore wakeups = new Semaphore(0);
  private final AsyncLoader loader = new AsyncLoader(wakeups::release);
  private final FrameRing frames = new FrameRing();
  private final ThumbnailRenderer thumbnails = new ThumbnailRenderer(loader);
  private final LiveRenderer live = new LiveRenderer(loader, frames, this::isNewest, this::warn);
  private final Queue<FutureTask<Pixels>> stills = new ConcurrentLinkedQueue<>();
  private final Thread thread = Thread.currentThread();
  private volatile Listeners listeners = new Listeners(() -> {}, _ -> {});
  private volatile @Nullable FrameRequest newest;
  private volatile boolean closed;

  // These belong to the render thread.
  private String lastFailure = "";

  /**
   * What was on show when the device kept being lost. Drawing it again could freeze the desktop.
   */
  private @Nullable Document suspended;

  private Viewport(DeviceRecovery recovery) {
    this.recovery = recovery;
  }

  /**
   * Starts Vulkan, or refuses. Call it before JavaFX starts, which loads system libraries that are
   * too old for some drivers.
   */
  public static Viewport open() {
    return open(Long.MAX_VALUE);
  }

  /** As if the device had no more memory than this. */
  static Viewport open(long memoryLimit) {
    return open(() -> GraphicsDevice.open(memoryLimit));
  }

  /** NVIDIA's driver crashes if Vulkan is closed by another thread than the one that started it. */
  static Viewport open(Supplier<Renderer> opener) {
    var opening = new FutureTask<>(() -> new Viewport(new DeviceRecovery(opener)));
    Runnable loop =
        () -> {
          opening.run();
          if (opening.state() == Future.State.SUCCESS) {
            opening.resultNow().run();
          }
        };
    Thread.ofPlatform().name("render").daemon().start(loop);
    return await(opening);
  }

  public GraphicsDevice device() {
    return recovery.device();
  }

  /**
   * Both are called on the render thread, and must not hold it up.
   *
   * @param onFrame there is something to {@link #take}
   * @param onWarning a sentence for the user, such as which texture is broken
   */
  public void listen(Runnable onFrame, Consumer<String> onWarning) {
    listeners = new Listeners(onFrame, onWarning);
  }

  /** Asks for a picture, instead of any that is not yet begun. An empty size draws nothing. */
  public void show(FrameRequest request) {
    newest = request;
    wakeups.release();
  }

  /**
   * The newest frame, if it has not been taken. Its buffer stays as it is until two more have been
   * taken. While the size stays the same, no more than four buffers are in use.
   */
  public Optional<RenderedFrame> take() {
    return frames.take();
  }

  /**
   * A square picture of a model on a transparent ground, which is the caller's to keep. It
   * completes on the render thread. Cancel it if it is no longer needed.
   */
  public CompletableFuture<RenderedFrame> thumbnail(
      Document document, LibraryModel model, int side) {
    CompletableFuture<RenderedFrame> result = thumbnails.request(document, model.root(), side);
    wakeups.release();
    if (closed) {
      thumbnails.cancelAll();
    }
    return result;
  }

  /** A rasterised picture for a file. It waits for the render thread, so only a worker may ask. */
  public Pixels still(World world, RenderSettings settings) {
    var task =
        new FutureTask<>(() -> {
          // A temporary scene frees the large render targets afterwards.
          try (SceneSync own = new SceneSync(recovery.renderer(), loader, LodMode.FULL, _ -> {})) {
            return StillRenderer.rasterise(own, world, settings, byte[]::new).pixels();
          }
        });
    stills.add(task);
    wakeups.release();
    if (closed) {
      task.cancel(false);
    }
    return await(task);
  }

  private static <T> T await(Future<T> task) {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Refusal refusal
          ? refusal
          : new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Drawing was interrupted.", e);
    }
  }

  /**
   * The least and the most GPU memory that an image takes, depending on how a material reads it.
   */
  public LongSummaryStatistics textureBytes(Blob image) {
    return Mipmaps.bytes(image, recovery.supportsBc());
  }

  /** Waits for the frame under way, and frees everything. Some drivers crash at exit without it. */
  @Override
  public void close() {
    closed = true;
    wakeups.release();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try (recovery;
        loader;
        thumbnails) {
      while (awaitWakeup()) {
        try {
          work();
        } catch (RuntimeException | Error e) {
          fail(e);
        }
        if (recovery.isLost()) {
          recover();
        }
      }
      releaseScene();
    } finally {
      stills.forEach(still -> still.cancel(false));
    }
  }

  private boolean awaitWakeup() {
    try {
      Duration idle = recovery.isOpen() ? AsyncLoader.NO_TIMEOUT : RETRY;
      wakeups.tryAcquire(live.untilNextStep().orElse(idle).toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    wakeups.drainPermits();
    return !closed;
  }

  private void work() {
    Runnable still = stills.poll();
    if (still != null) {
      still.run();
      wakeups.release();
      return;
    }
    loader.collect(Duration.ZERO);
    FrameRequest request = newest;
    if (request != null && request.world().document().equals(suspended)) {
      return;
    }
    suspended = null;
    Renderer renderer = recovery.renderer();
    if (request != null && live.advance(renderer, request)) {
      listeners.onFrame().run();
      lastFailure = "";
    }
    // Thumbnails wait until the main picture is complete. Whatever completes it wakes this thread.
    if (live.isComplete() && thumbnails.advance(renderer)) {
      wakeups.release();
    }
  }

  private boolean isNewest(FrameRequest request) {
    return request.equals(newest);
  }

  /** Drops warnings while the device is lost, since every texture then fails. */
  private void warn(String sentence) {
    if (!recovery.isLost()) {
      listeners.onWarning().accept(sentence);
    }
  }

  /** A frame may be half recorded, and only a new renderer is sure to give its memory back. */
  private void fail(Throwable failure) {
    if (!recovery.isLost()) {
      report(failure);
      if (recovery.isOpen()) {
        restart();
      }
    }
  }

  private void recover() {
    FrameRequest request = newest;
    live.forgetRequest();
    suspended = recovery.noteLoss() && request != null ? request.world().document() : null;
    listeners
        .onWarning()
        .accept(
            suspended == null
                ? "The graphics device was lost, so drawing starts afresh. Your work is untouched. If it keeps happening, update the graphics driver."
                : "The graphics device keeps being lost, so drawing waits for your next edit. Save your work, then undo or hide what is heavy, or update the graphics driver.");
    restart();
  }

  private void restart() {
    try {
      try {
        releaseScene();
      } finally {
        recovery.replace();
      }
      wakeups.release();
    } catch (RuntimeException | Error e) {
      report(e);
    }
  }

  private void report(Throwable failure) {
    if (!failure.toString().equals(lastFailure)) {
      if (failure instanceof Refusal refusal) {
        listeners.onWarning().accept(refusal.getMessage());
      } else {
        ErrorReporter.report(failure);
      }
    }
    lastFailure = failure.toString();
  }

  private void releaseScene() {
    try {
      live.releaseScene();
    } finally {
      thumbnails.releaseScene();
    }
  }
}
