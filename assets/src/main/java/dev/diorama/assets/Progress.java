package dev.diorama.assets;

/**
 * A listener for the progress of long work. To cancel the work, it throws {@link
 * java.util.concurrent.CancellationException}.
 */
@FunctionalInterface
public interface Progress {
  Progress NONE = _ -> {};

  void reached(double fraction);

  /** The progress of a step that covers this stretch of the whole. */
  default Progress part(double from, double to) {
    return fraction -> reached(from + fraction * (to - from));
  }
}
