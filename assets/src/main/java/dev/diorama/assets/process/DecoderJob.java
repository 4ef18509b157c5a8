package dev.diorama.assets.process;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import java.time.Duration;
import java.util.List;

/**
 * One call of a decoder in a child process.
 *
 * @param subject what a refusal says is damaged, such as "it" or "its Draco data"
 * @param time how much processor time it may take
 * @param memory how many bytes the process may hold
 */
public record DecoderJob(
    Class<? extends IsolatedDecoder> decoder,
    List<Blob> input,
    String subject,
    Duration time,
    long memory) {
  /**
   * A job whose limits are some twenty times what sound data needs.
   *
   * @param bytes of the input or, if its header says that it unpacks to more, of that
   */
  public static DecoderJob of(
      Class<? extends IsolatedDecoder> decoder, String subject, long bytes, Blob... input) {
    return new DecoderJob(
        decoder,
        List.of(input),
        subject,
        Duration.ofSeconds(5).plusMillis(bytes / 500),
        (1L << 30) + 200 * bytes);
  }

  /** Waits for the result. Any thread may call it, and an interrupt cancels it. */
  public List<Blob> run() {
    return run(Progress.NONE);
  }

  /** The same, but it calls the listener at intervals, which lets that cancel the job too. */
  public List<Blob> run(Progress progress) {
    return DecoderPool.run(this, progress);
  }

  Refusal damaged(String detail) {
    return new Refusal("%s is damaged (%s).".formatted(subject, detail));
  }
}
