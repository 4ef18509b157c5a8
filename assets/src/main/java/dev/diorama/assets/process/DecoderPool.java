package dev.diorama.assets.process;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/**
 * The child processes. One starts when a job finds none idle, serves later jobs too, and ends by
 * itself after a minute without one.
 */
public final class DecoderPool {
  /** After a job with a higher memory limit than this, the child is ended to free its memory. */
  private static final long MAX_REUSED_MEMORY = 4L << 30;

  private static final Semaphore SLOTS =
      new Semaphore(Math.min(Runtime.getRuntime().availableProcessors(), 8), true);

  /** The one that was used last comes first, since its code is warm. */
  private static final Deque<DecoderProcess> IDLE = new ConcurrentLinkedDeque<>();

  private DecoderPool() {}

  static List<Blob> run(DecoderJob job, Progress progress) {
    try {
      SLOTS.acquire();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    try {
      return result(job, attemptWithRetry(job, progress));
    } finally {
      SLOTS.release();
    }
  }

  /**
   * A child may have ended while idle, been corrupted by an earlier file, or loaded a library that
   * another was still unpacking. So a failed job is tried once more, in a new child.
   */
  private static DecoderMessage attemptWithRetry(DecoderJob job, Progress progress) {
    DecoderMessage reply =
        attempt(
            Objects.requireNonNullElseGet(IDLE.pollFirst(), DecoderProcess::new), job, progress);
    return isHealthy(reply) ? reply : attempt(new DecoderProcess(), job, progress);
  }

  /** Lets the idle children exit normally, and waits until they have. */
  public static void shutDown() throws IOException, InterruptedException {
    for (DecoderProcess idle = IDLE.pollFirst(); idle != null; idle = IDLE.pollFirst()) {
      idle.finish();
    }
  }

  private static DecoderMessage attempt(DecoderProcess process, DecoderJob job, Progress progress) {
    boolean isReusable = false;
    try {
      DecoderMessage reply = process.run(job, progress);
      isReusable = isHealthy(reply) && job.memory() <= MAX_REUSED_MEMORY;
      return reply;
    } finally {
      if (isReusable) {
        IDLE.addFirst(process);
      } else {
        process.close();
      }
    }
  }

  private static boolean isHealthy(DecoderMessage reply) {
    return reply.type() == DecoderMessage.Type.RESULT
        || reply.type() == DecoderMessage.Type.REFUSAL;
  }

  private static List<Blob> result(DecoderJob job, DecoderMessage reply) {
    return switch (reply.type()) {
      case RESULT -> reply.parts();
      case REFUSAL -> throw new Refusal(reply.text());
      case UNAVAILABLE -> throw DecoderProcess.unavailable(reply.text());
      case CRASH, READY, REQUEST ->
          throw new Refusal(
              job.damaged("its decoder failed on it").getMessage(), new IOException(reply.text()));
    };
  }
}
