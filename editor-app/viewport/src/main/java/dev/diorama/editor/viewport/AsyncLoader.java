package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Asynchronous loading: workers decode images and generate LODs, and the render thread collects the
 * results when it is ready for them.
 */
final class AsyncLoader implements AutoCloseable {
  static final Duration NO_TIMEOUT = Duration.ofNanos(Long.MAX_VALUE);

  /**
   * Back-pressure: workers block while this much is uncollected, as it may be during a slow frame.
   */
  private static final int MAX_PENDING_KIB = 256 << 10;

  /**
   * What a worker has made.
   *
   * @param bytes the memory that it holds until it is collected
   * @param delivery runs on the thread that collects it
   */
  record Result(long bytes, Runnable delivery) {
    private int kib() {
      return Math.clamp(bytes >> 10, 0, MAX_PENDING_KIB);
    }
  }

  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          Thread.ofPlatform().name("decoder-", 1).daemon().factory());
  private final BlockingQueue<Result> results = new LinkedBlockingQueue<>();
  private final Semaphore pendingBudget = new Semaphore(MAX_PENDING_KIB, true);
  private final Runnable onResult;

  AsyncLoader(Runnable onResult) {
    this.onResult = onResult;
  }

  /** A worker does the work, unless it is no longer wanted by then. It must not throw. */
  void start(BooleanSupplier wanted, Supplier<Result> work) {
    workers.execute(() -> {
      if (wanted.getAsBoolean()) {
        offer(work.get());
      }
    });
  }

  /** Delivers results for as long as more are needed, but no longer than this. */
  void collectWhile(BooleanSupplier needed, Duration timeout) {
    long start = System.nanoTime();
    for (Duration left = timeout;
        needed.getAsBoolean() && left.isPositive();
        left = timeout.minusNanos(System.nanoTime() - start)) {
      collect(left);
    }
  }

  /** Delivers the results that are there now, after waiting this long at most for a first one. */
  void collect(Duration timeout) {
    try {
      Result result = results.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
      for (int more = results.size(); result != null; result = more-- > 0 ? results.poll() : null) {
        pendingBudget.release(result.kib());
        result.delivery().run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Loading the textures was interrupted.", e);
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }

  private void offer(Result result) {
    try {
      pendingBudget.acquire(result.kib());
      results.add(result);
      onResult.run();
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
