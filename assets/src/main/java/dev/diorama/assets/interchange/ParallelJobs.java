package dev.diorama.assets.interchange;

import dev.diorama.assets.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Does long jobs side by side, while the calling thread reports progress and can be cancelled. */
public final class ParallelJobs {
  /** The memory to allow a thread, which may hold a large image and an encoder's tables. */
  private static final long THREAD_BYTES = 1L << 30;

  private ParallelJobs() {}

  /** The results, in the order of the jobs. */
  public static <J, R> List<R> map(List<J> jobs, Function<J, R> work, Progress progress) {
    Runtime machine = Runtime.getRuntime();
    int threads =
        Math.clamp(machine.maxMemory() / THREAD_BYTES - 1, 1, machine.availableProcessors());
    ExecutorService pool =
        Executors.newFixedThreadPool(
            threads, Thread.ofPlatform().name("export").daemon().factory());
    try {
      List<Future<R>> futures =
          jobs.stream().map(job -> pool.submit(() -> work.apply(job))).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(await(future, () -> progress.reached(results.size() / (double) jobs.size())));
      }
      return results;
    } finally {
      // Native encoders cannot be interrupted, and a user who cancels should not wait for them.
      pool.shutdownNow();
    }
  }

  private static <R> R await(Future<R> future, Runnable report) {
    while (true) {
      report.run();
      try {
        return future.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        // Reporting again gives the listener its chance to cancel.
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      }
    }
  }
}
