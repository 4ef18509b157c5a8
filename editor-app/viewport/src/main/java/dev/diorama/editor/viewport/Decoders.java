package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.render.Mipmaps;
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
 * Decodes images and simplifies geometry on workers, and hands the results to the render thread
 * when it asks.
 */
final class Decoders implements AutoCloseable {
  static final Duration AS_LONG_AS_IT_TAKES = Duration.ofNanos(Long.MAX_VALUE);

  /** Workers rest while this much waits to be collected, as it may during a slow frame. */
  private static final int WAITING_KIB = 256 << 10;

  /** An image to decode. Only {@link #isWanted} is called on a worker. */
  interface Job {
    boolean isWanted();

    void decoded(Mipmaps image);

    void failed(String reason);
  }

  private record Result(int kib, Runnable delivery, BooleanSupplier wanted) {}

  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          Thread.ofPlatform().name("decoder-", 1).daemon().factory());
  private final BlockingQueue<Result> results = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(WAITING_KIB, true);
  private final Runnable onResult;

  Decoders(Runnable onResult) {
    this.onResult = onResult;
  }

  void start(Supplier<Mipmaps> decoding, Job job) {
    execute(job::isWanted, () -> decode(decoding, job));
  }

  /** Other work, which returns what the render thread is to do with its result. */
  void start(BooleanSupplier wanted, Supplier<Runnable> work) {
    execute(wanted, () -> new Result(0, work.get(), wanted));
  }

  /** Delivers results for as long as more are needed, but no longer than this. */
  void collectWhile(BooleanSupplier needed, Duration patience) {
    long start = System.nanoTime();
    for (Duration left = patience;
        needed.getAsBoolean() && left.isPositive();
        left = patience.minusNanos(System.nanoTime() - start)) {
      collect(left);
    }
  }

  /** Delivers the results that are there now, after waiting this long at most for a first one. */
  void collect(Duration patience) {
    try {
      Result result = results.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
      for (int more = results.size(); result != null; result = more-- > 0 ? results.poll() : null) {
        room.release(result.kib());
        if (result.wanted().getAsBoolean()) {
          result.delivery().run();
        }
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

  private void execute(BooleanSupplier wanted, Supplier<Result> work) {
    workers.execute(() -> {
      if (wanted.getAsBoolean()) {
        offer(work.get());
      }
    });
  }

  private static Result decode(Supplier<Mipmaps> decoding, Job job) {
    try {
      Mipmaps image = decoding.get();
      int kib = Math.clamp(image.bytes() >> 10, 0, WAITING_KIB);
      return new Result(kib, () -> job.decoded(image), job::isWanted);
    } catch (Refusal e) {
      return new Result(0, () -> job.failed(e.getMessage()), job::isWanted);
    } catch (OutOfMemoryError e) {
      return new Result(
          0, () -> job.failed("there is not enough memory to decode it."), job::isWanted);
    } catch (RuntimeException e) {
      return new Result(0, () -> job.failed("decoding it failed (" + e + ")."), job::isWanted);
    }
  }

  private void offer(Result result) {
    try {
      room.acquire(result.kib());
      results.add(result);
      onResult.run();
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
