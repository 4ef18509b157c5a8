package dev.diorama.assets.process;

import dev.diorama.assets.ByteSizes;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parent's end of one child process. For one thread at a time. */
final class DecoderProcess implements AutoCloseable {
  private static final Duration START_TIME = Duration.ofSeconds(10);

  /**
   * A job's limit is on CPU time, so that a busy machine does not make it fail. A child that hangs
   * without using any is stopped after this multiple of the limit in wall-clock time.
   */
  private static final int WALL_CLOCK_FACTOR = 12;

  private static final Duration POLL = Duration.ofMillis(50);
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  /** Reading a pipe cannot be interrupted, so these threads do it while the caller waits. */
  private static final Executor PIPES =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("decoder pipe").daemon().factory());

  private final Process process;
  private boolean isReady;

  DecoderProcess() {
    try {
      process = DecoderCommand.builder().start();
    } catch (IOException e) {
      throw unavailable(e.getMessage());
    }
  }

  static Refusal unavailable(@Nullable String cause) {
    return new Refusal("the process that decodes it cannot start (%s).".formatted(cause));
  }

  /**
   * The child's reply, which is a crash if it has died. If this throws, the child must be closed.
   */
  DecoderMessage run(DecoderJob job, Progress progress) {
    if (!isReady) {
      isReady = await(this::receive, START_TIME, job, progress).type() == DecoderMessage.Type.READY;
      if (!isReady) {
        return new DecoderMessage(DecoderMessage.Type.UNAVAILABLE, "Java ended at once");
      }
    }
    return await(
        () -> {
          new DecoderMessage(DecoderMessage.Type.REQUEST, job.decoder().getName(), job.input())
              .writeTo(process.getOutputStream());
          return receive();
        },
        job.time(),
        job,
        progress);
  }

  private DecoderMessage receive() throws IOException {
    return DecoderMessage.readFrom(process.getInputStream());
  }

  private DecoderMessage await(
      Callable<DecoderMessage> exchange, Duration limit, DecoderJob job, Progress progress) {
    FutureTask<DecoderMessage> reply = new FutureTask<>(exchange);
    PIPES.execute(reply);
    // Polls are counted, so time in which this process was suspended does not count.
    Duration deadline = null;
    for (long polls = limit.multipliedBy(WALL_CLOCK_FACTOR).dividedBy(POLL); polls > 0; polls--) {
      try {
        return reply.get(POLL.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        progress.reached(0);
        Duration used = process.info().totalCpuDuration().orElse(Duration.ZERO);
        deadline = Objects.requireNonNullElse(deadline, used.plus(limit));
        if (used.compareTo(deadline) > 0) {
          break;
        }
        if (residentBytes() > job.memory()) {
          throw job.damaged(
              "decoding took over %s of memory".formatted(ByteSizes.bytes(job.memory())));
        }
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        return new DecoderMessage(DecoderMessage.Type.CRASH, String.valueOf(e.getCause()));
      }
    }
    throw job.damaged("decoding did not end within %d s".formatted(limit.toSeconds()));
  }

  /** Zero where the system does not tell, which is everywhere but on Linux. */
  private long residentBytes() {
    try {
      Matcher resident =
          RESIDENT.matcher(
              Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
      return resident.find() ? Long.parseLong(resident.group(1)) << 10 : 0;
    } catch (IOException _) {
      return 0;
    }
  }

  void finish() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
